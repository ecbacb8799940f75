#pragma once

#include <map>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/buffer.h"
#include "core/cloud/box.h"
#include "core/formats/poses/stamp.h"
#include "core/formats/text.h"

namespace stillmap {

/// A file's boxes, in whichever of four ways it ties them to scans.
struct BoxFile {
  std::vector<Box> unassigned;
  std::map<std::uint64_t, std::vector<Box>> by_number;  // from a `frame` column or key
  std::map<std::string, std::vector<Box>> by_name;      // from a JSON object of frames
  std::map<Stamp, std::vector<Box>> by_stamp;           // from a `timestamp_ns` column
  std::size_t ignored = 0;                              // rows of KITTI's classes that are not objects
  std::vector<std::string> skipped;                     // why each invalid box was left out

  /// Whichever scans they are tied to.
  [[nodiscard]] std::vector<Box> all() const;

  /// Calls `add_box`. If that refuses the box, so does this, unless `skip_invalid`.
  template <class AddBox>
  void attempt(bool skip_invalid, const AddBox& add_box) {
    try {
      add_box();
    } catch (const InputError& error) {
      if (!skip_invalid) throw;
      skipped.emplace_back(error.what());
    }
  }
};

BoxFile read_json_boxes(std::span<const std::uint8_t> file, bool skip_invalid);
BoxFile read_csv_boxes(std::span<const std::uint8_t> file, bool skip_invalid);

/// KITTI's object or tracking labels. Without a calibration, the LiDAR is taken to sit at the camera, facing forward.
BoxFile read_kitti_boxes(std::span<const std::uint8_t> file, bool skip_invalid,
                         const std::optional<Pose>& lidar_to_camera);
bool is_kitti_labels(std::span<const std::uint8_t> file);

/// Argoverse 2's annotations, from the columns of their Feather file.
BoxFile read_av2_boxes(Bytes columns, bool skip_invalid);

struct BoxOptions {
  std::string format;  // json, csv, kitti or av2; empty to go by the extension and the content
  bool skip_invalid = false;
  std::optional<Pose> lidar_to_camera;
};

/// The format that `read_boxes` would take the file for.
std::string box_format_of(std::string_view path, std::span<const std::uint8_t> file, const std::string& stated);
BoxFile read_boxes(std::string_view path, Bytes file, const BoxOptions& options);

}  // namespace stillmap
