#include "core/formats/boxes/boxes.h"

#include "core/formats/paths.h"

namespace stillmap {

std::vector<Box> BoxFile::all() const {
  std::vector<Box> boxes = unassigned;
  const auto add = [&](const auto& frames) {
    for (const auto& [frame, own] : frames) boxes.append_range(own);
  };
  add(by_number), add(by_name), add(by_stamp);
  return boxes;
}

std::string box_format_of(std::string_view path, std::span<const std::uint8_t> file, const std::string& stated) {
  if (!stated.empty()) return stated;
  const std::string extension = extension_of(path);
  if (extension == ".feather") return "av2";
  if (extension != ".csv" && extension != ".tsv" && extension != ".txt") return "json";
  // KITTI leaves the file of a scan with no objects empty.
  return (extension == ".txt" && file.empty()) || is_kitti_labels(file) ? "kitti" : "csv";
}

BoxFile read_boxes(std::string_view path, Bytes file, const BoxOptions& options) {
  const std::string format = box_format_of(path, file, options.format);
  if (format == "av2") return read_av2_boxes(std::move(file), options.skip_invalid);
  if (format == "kitti") return read_kitti_boxes(file, options.skip_invalid, options.lidar_to_camera);
  return (format == "csv" ? read_csv_boxes : read_json_boxes)(file, options.skip_invalid);
}

}  // namespace stillmap
