#pragma once

#include "core/base/index_range.h"
#include "core/cloud/scan.h"

namespace stillmap {

/// The scans of each moment: consecutive ones, until a sensor comes round again.
std::vector<IndexRange> frames_of(const std::vector<ScanInfo>& scans);

/// The first sensor's latest scan up to this one. Tracking must start there, as it follows the sensor that it meets
/// first.
std::size_t back_to_first_sensor(const std::vector<ScanInfo>& scans, std::size_t scan);

}  // namespace stillmap
