#pragma once

#include "core/session/scene_plan.h"

namespace stillmap {

/// Reads a box file and gives each of the plan's scans its boxes.
void assign_boxes(ScenePlan& plan, const std::string& path, std::span<const std::uint8_t> file,
                  const OpenOptions& options);

}  // namespace stillmap
