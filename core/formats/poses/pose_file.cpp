#include "core/formats/poses/pose_file.h"

#include <algorithm>
#include <map>

#include "core/formats/clouds/cloud_format.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/av2_table.h"
#include "core/formats/poses/keyed_text.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

PoseFile read_g2o(std::span<const std::uint8_t> file) {
  std::map<std::uint64_t, Pose> vertices;
  for (const KeyedEntry& entry : read_keyed_text(file)) {
    if (!entry.is("vertex_se3:quat")) continue;
    const std::vector<double> v = entry.numbers({8});
    blaming(std::format("line {}", entry.line), [&] {
      if (v[0] < 0 || v[0] > 1e19 || v[0] != std::floor(v[0])) throw InputError("the vertex's id is not a count.");
      const Pose pose = pose_of({v[1], v[2], v[3]}, rotation_of({v[7], v[4], v[5], v[6]}));
      if (!vertices.emplace(static_cast<std::uint64_t>(v[0]), pose).second)
        throw InputError(std::format("vertex {} is there twice.", v[0]));
    });
  }
  if (vertices.empty()) throw InputError("the graph has no VERTEX_SE3:QUAT lines.");
  PoseFile graph{.format = "g2o"};
  for (const auto& [id, pose] : vertices) graph.ids.push_back(id), graph.poses.push_back(pose);
  return graph;
}

PoseFile read_av2_poses(Bytes columns) {
  const ColumnTable table(std::move(columns));
  const Av2Poses poses(table);
  if (table.rows() == 0) throw InputError("the file holds no poses.");
  PoseFile trajectory{.format = "Argoverse 2", .is_exact = true};
  if (table.has("timestamp_ns")) trajectory.stamps = table.integers("timestamp_ns");
  for (std::size_t row = 0; row < table.rows(); ++row) trajectory.poses.push_back(poses.at(row));
  return trajectory;
}

/// An array has the columns that a text table has. N x 4 x 4 comes as rows of four, which are blocks.
std::string as_table(const Records& records) {
  const Schema& schema = records.schema;
  const bool is_named = schema.find("qw") != nullptr || schema.find("yaw") != nullptr;
  std::string text = is_named ? "# " + join(schema.names(), " ") + "\n" : "";
  for (std::size_t row = 0; row < records.count; ++row) {
    for (const Field& field : schema.fields)
      field.type.visit([&]<class T>(T) { text += std::format("{} ", load<T>(records.row(row) + field.offset)); });
    text += '\n';
  }
  return text;
}

}  // namespace

PoseFile read_pose_file(std::string_view path, Bytes file, std::string_view format) {
  const std::string name = lower_case(name_of(path));
  const std::string extension = extension_of(path);
  if (format.empty() && name == "pose.json") format = "wxyz";  // HBA's, which is not JSON
  if (format.empty() && name == "pos_log.txt") format = "fast-lio";
  if (extension == ".feather") return read_av2_poses(std::move(file));
  if (extension == ".npy" || extension == ".pcd")
    return read_pose_table(as_table(format_to_read(path).read(std::move(file))), format);
  const std::string_view text = plain_text(file);
  if (extension == ".g2o" || text.starts_with("VERTEX_")) return read_g2o(file);
  return read_pose_table(text, format);
}

}  // namespace stillmap
