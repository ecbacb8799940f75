#pragma once

#include <string>
#include <vector>

#include "core/session/scene.h"

namespace stillmap::cli {

/// The files that these inputs name or hold, and those that belong with them but that their tools keep elsewhere. A
/// saved model that merely lies in a folder is left out. Notes in `options` what the inputs say: whether they were
/// picked one by one, and which is a rig file.
std::vector<FileEntry> list_files(const std::vector<std::string>& inputs, OpenOptions& options);

/// A pool, which must be idle, shares the copying of a large file.
Bytes read_whole_file(const std::string& path, ThreadPool* pool = nullptr);

/// Throws "path: cannot be <action> (<what errno says>)."
[[noreturn]] void fail_on(const std::string& path, std::string_view action, int error = errno);

}  // namespace stillmap::cli
