#pragma once

#include "core/workspace/workspace.h"

// The JSON that wasm/src/worker sends, as the core's own types.
namespace stillmap::bindings {

std::size_t to_index(const Json& json);
std::vector<Box> to_boxes(const Json& json);
Request to_request(const Json& json);
Recipe to_recipe(const Json& json);
Colouring to_colouring(const Json& json);
std::vector<FileEntry> to_files(const Json& json);
OpenOptions to_open_options(const Json& json);
SampleQuery to_sample_query(const Json& json);
ExportRequest to_export_request(const Json& json);
ScanImageQuery to_image_query(const Json& json);

}  // namespace stillmap::bindings
