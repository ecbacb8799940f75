#include "core/cloud/frames.h"

#include <set>

namespace stillmap {

std::vector<IndexRange> frames_of(const std::vector<ScanInfo>& scans) {
  std::vector<IndexRange> frames;
  std::set<int> sensors;
  for (std::size_t i = 0; i < scans.size(); ++i) {
    if (frames.empty() || sensors.contains(scans[i].sensor)) {
      frames.push_back({.begin = i});
      sensors.clear();
    }
    sensors.insert(scans[i].sensor);
    frames.back().end = i + 1;
  }
  return frames;
}

std::size_t back_to_first_sensor(const std::vector<ScanInfo>& scans, std::size_t scan) {
  while (scans[scan].sensor != scans.front().sensor) --scan;
  return scan;
}

}  // namespace stillmap
