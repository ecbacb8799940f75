#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/task.h"
#include "core/cloud/box.h"
#include "core/formats/layouts/file_list.h"
#include "core/formats/poses/stamp.h"

namespace stillmap {

struct CloudFormat;

/// The layout whose scans are unrelated, so that only its boxes can clean them.
constexpr auto kKittiObject = "KITTI object";

/// What is known of one scan before its cloud is read. A path is empty where there is no such file.
struct PlannedScan {
  std::string path;
  const CloudFormat* format = nullptr;  // null to go by the extension
  std::size_t index = 0;
  std::optional<Pose> pose;       // stored frame to map
  Pose mount = Pose::Identity();  // sensor to stored frame, where that is a vehicle's
  bool in_map_frame = false;      // declared so, which leaves `pose` saying only where the sensor stood
  std::optional<Stamp> time;
  double stamp = 0;  // seconds: `time`, or a guess
  int sensor = 0;
  std::optional<double> temperature;
  std::string labels;
  std::string box_file;      // of this scan alone
  std::string calibration;   // for that file
  std::vector<Box> boxes;    // in the frame that the scan is stored in
  bool is_annotated = true;  // false where a dataset drew no boxes, so that having none says nothing
};

/// What a set of files is, as far as its own conventions say. A path is empty where there is no such file.
struct Layout {
  std::string name;
  std::string noun = "scan";  // for what each cloud is
  std::vector<PlannedScan> scans;
  std::string stored_frame;  // "sensor", "vehicle" or "map"; empty to judge by the points

  Paths poses;                // the pose file; several if none stands out
  std::size_t pose_rows = 0;  // in it, once it is paired
  std::string pose_format;    // of that file; empty to judge by its content
  std::string posed_by;       // where the scans' poses came from, if they have them already: "poses from ..."
  std::string calibration;
  std::string times;
  std::string boxes;
  std::string truth_cloud;
  bool has_boxes = false;
  double truth_margin = 0.2;     // metres round a moving box
  bool boxes_are_level = false;  // upright in the map frame, not the scan's

  std::string manifest;
  Json sensor_profile;  // from that
  std::string sequence;
  Paths sequences;  // where the files hold several
  bool simulated = false;
  std::string missing;  // why these clouds cannot show what moved, and how to get some that can
  Paths input_paths;    // what was read
  std::vector<std::string> warnings;
};

struct LayoutInput {
  FileList files;
  bool hand_picked = false;  // every cloud among the files is meant as a scan
  std::string poses;         // the user's choice, which replaces the layout's own
  std::string pose_format;
  std::string manifest;
  std::string sequence;
  std::string usual_sequence;  // taken if it is there and `sequence` is empty
  bool allow_undeskewed = false;
};

/// One tool's or dataset's way of laying out files. A new one is its own file and a line in layout.cpp.
struct LayoutKind {
  std::string_view name;
  std::string_view needs;                    // the files, for a message
  bool (*fits)(const LayoutInput&);          // by names alone
  Task<Layout> (*read)(const LayoutInput&);  // gives no scans if they are not there
};

/// The names of the layouts that fit, best first.
std::vector<std::string> fitting_layouts(const LayoutInput& input);

/// As the named layout or, with no name, the best that fits. Refuses files with no scans, or with several sequences.
Task<Layout> read_layout(LayoutInput input, std::string name);

}  // namespace stillmap
