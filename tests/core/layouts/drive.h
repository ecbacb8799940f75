#pragma once

#include "core/formats/clouds/pcd.h"
#include "core/formats/poses/pose_line.h"
#include "core/formats/poses/stamp.h"
#include "core/sim/simulator.h"
#include "tests/support/files.h"

// A simulated drive, and the pieces for writing it out as other tools do.
namespace stillmap {

struct DriveScan {
  Pose pose;  // LiDAR to map
  Stamp time;
  std::vector<Vector3> points;
  std::vector<Truth> truth;
  std::vector<Box> boxes;
};

/// Every fifth return of 16 beams, under a map frame that is turned and tilted so that no rotation is trivial.
inline const std::vector<DriveScan>& simulated_drive() {
  static const std::vector<DriveScan> drive = [] {
    ThreadPool pool(2);
    const Pose start = Eigen::Translation3d(120, -40, 7) * Eigen::AngleAxisd(2, Vector3(0.01, 0.02, 1).normalized());
    sim::Simulator simulator(sim::parse_options({{"sensor", "spinning-16"}, {"scans", 36}}));
    std::vector<DriveScan> scans;
    for (const sim::SimulatedScan& simulated : simulator.next(36, pool)) {
      const ScanInfo& info = simulated.scan.info;
      const Stamp time = 1'567'410'201'000'007'000 + std::llround(info.stamp * 1e3) * 1'000'000;
      DriveScan& scan = scans.emplace_back(DriveScan{.pose = start * info.pose, .time = time, .boxes = info.boxes});
      for (std::size_t i = 0; i < simulated.scan.points.size(); i += 5) {
        scan.points.push_back(simulated.scan.points[i]);
        scan.truth.push_back(simulated.truth[i]);
      }
    }
    return scans;
  }();
  return drive;
}

/// float32 x, y, z, and zeros up to `columns`.
inline Bytes floats_of(const DriveScan& scan, std::size_t columns, const Pose& move = Pose::Identity()) {
  std::vector<float> values;
  for (const Vector3& point : scan.points) {
    for (const double value : Vector3(move * point)) values.push_back(static_cast<float>(value));
    values.insert(values.end(), columns - 3, 0);
  }
  return bytes_of(values);
}

inline Bytes pcd_of(const Bytes& floats, const Names& fields, const Pose& viewpoint = Pose::Identity()) {
  Schema schema;
  for (const std::string_view name : fields) schema.add(name, kFloat32);
  return binary_pcd_header(schema, floats.size() / schema.stride, viewpoint) + floats;
}

inline Bytes pcd_of(const DriveScan& scan, const Pose& move = Pose::Identity(),
                    const Pose& viewpoint = Pose::Identity()) {
  return pcd_of(floats_of(scan, 3, move), {"x", "y", "z"}, viewpoint);
}

inline std::string seconds_text(Stamp time) { return std::format("{}.{:09}", time / kSecond, time % kSecond); }

inline std::string position_text(const Pose& pose) {
  return std::format("{} {} {}", pose(0, 3), pose(1, 3), pose(2, 3));
}

inline std::string quaternion_text(const Pose& pose, bool w_first) {
  const Eigen::Quaterniond q(pose.linear());
  const std::string xyz = std::format("{} {} {}", q.x(), q.y(), q.z());
  return w_first ? std::format("{} {}", q.w(), xyz) : std::format("{} {}", xyz, q.w());
}

inline std::string tum_line(Stamp time, const Pose& pose) {
  return std::format("{} {} {}\n", seconds_text(time), position_text(pose), quaternion_text(pose, false));
}

inline std::string block_text(const Pose& pose) {
  std::string text;
  for (int i = 0; i < 16; ++i) text += std::format(" {}{}", pose(i / 4, i % 4), i % 4 == 3 ? "\n" : "");
  return text;
}

inline Bytes npy_of(std::string_view shape, const std::vector<double>& values) {
  const std::string header = std::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}), }}\n", shape);
  return (std::string("\x93NUMPY\x01", 7) + '\0' + static_cast<char>(header.size()) + '\0' + header) + bytes_of(values);
}

/// KITTI's camera looks along the LiDAR's x, from a little ahead and below.
constexpr std::string_view kKittiCalibration = "P0: 1 0 0 0 0 1 0 0 0 0 1 0\nTr: 0 -1 0 0 0 0 -1 -0.08 1 0 0 -0.27\n";

inline Pose camera_pose(const Pose& lidar) {
  Pose to_camera;
  to_camera.matrix() << 0, -1, 0, 0, 0, 0, -1, -0.08, 1, 0, 0, -0.27, 0, 0, 0, 1;
  return to_camera * lidar * to_camera.inverse();
}

struct DriveTest : testing::Test, MemoryFolder {
  const std::vector<DriveScan>& drive = simulated_drive();

  void append(const std::string& path, std::string_view text) {
    files[path].insert(files[path].end(), text.begin(), text.end());
  }

  /// Checks that the files open as these scans of the drive, each in its place. Gives the description.
  Json expect_scans(const std::vector<std::size_t>& wanted, const OpenOptions& options = {}) {
    const auto scene = open(options);
    EXPECT_EQ(scene->map().size(), wanted.size());
    for (std::size_t i = 0; i < std::min(wanted.size(), scene->map().size()); ++i) {
      const DriveScan& scan = drive[wanted[i]];
      EXPECT_EQ(scene->map().infos()[i].point_count, scan.points.size());
      EXPECT_LT((scene->map().infos()[i].origin() - scan.pose.translation()).norm(), 1e-3) << "scan " << i;
      for (const std::size_t point : {std::size_t{0}, scan.points.size() / 3})
        EXPECT_LT((map_point(*scene, i, point) - scan.pose * scan.points[point]).norm(), 1e-3) << "scan " << i;
    }
    return scene->describe();
  }
};

inline testing::AssertionResult says(const Json& text, std::string_view part) {
  if (text.dump().contains(part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text.dump();
}

}  // namespace stillmap
