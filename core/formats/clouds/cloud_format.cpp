#include "core/formats/clouds/cloud_format.h"

#include <algorithm>

#include "core/formats/clouds/bin.h"
#include "core/formats/clouds/las.h"
#include "core/formats/clouds/npy.h"
#include "core/formats/clouds/pcd.h"
#include "core/formats/clouds/ply.h"
#include "core/formats/clouds/text_cloud.h"
#include "core/formats/containers/column_table.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/ros/point_cloud2.h"

namespace stillmap {
namespace {

template <Records (*Read)(Bytes)>
Records on_one_thread(Bytes file, ThreadPool*) {
  return Read(std::move(file));
}

Schema unchanged(const CloudOutline& cloud) { return cloud.schema; }

template <char Separator>
constexpr CloudWriting kTextWriting{
    .storable = unchanged,
    .header = [](const Schema& stored, const CloudOutline&) { return text_header(stored, Separator); },
    // NOLINTNEXTLINE(performance-unnecessary-value-param): LAS changes them in place
    .encode = [](Records stored, const CloudOutline&) { return encode_text(stored, Separator); }};

constexpr CloudWriting kPcdWriting{.storable = pcd_storable,
                                   .header =
                                       [](const Schema& stored, const CloudOutline& cloud) {
                                         return binary_pcd_header(stored, cloud.count, cloud.viewpoint, cloud.crs);
                                       },
                                   .holds_crs = true,
                                   .holds_viewpoint = true};

constexpr CloudWriting kAsciiPcdWriting{.storable = pcd_storable,
                                        .header = ascii_pcd_header,
                                        .encode = kTextWriting<' '>.encode,
                                        .holds_crs = true,
                                        .holds_viewpoint = true};

constexpr CloudWriting kPlyWriting{
    .storable = ply_storable, .header = ply_header, .holds_crs = true, .holds_viewpoint = true};

constexpr CloudWriting kLasWriting{.storable = las_storable,
                                   .header = las_header,
                                   .encode = encode_las,
                                   .footer = las_footer,
                                   .holds_crs = true,
                                   .is_las = true};

constexpr std::array kFormats{
    CloudFormat{"pcd", "PCD", ".pcd", false, read_pcd, kPcdWriting},
    CloudFormat{"pcd-ascii", "", "", false, read_pcd, kAsciiPcdWriting},
    CloudFormat{"ply", "PLY", ".ply", false, read_ply, kPlyWriting},
    CloudFormat{"las", "LAS", ".las", false, on_one_thread<read_las>, kLasWriting},
    CloudFormat{"laz", "", ".laz", false, on_one_thread<read_las>},  // which the host has unpacked
    CloudFormat{"npy", "NumPy", ".npy", false, on_one_thread<read_npy>, {unchanged, npy_header}},
    CloudFormat{"npy-plain", "", "", false, on_one_thread<read_npy>, {plain_npy_storable, plain_npy_header}},
    CloudFormat{"bin", "KITTI BIN", ".bin", false, on_one_thread<read_kitti_bin>, {kitti_bin_storable}},
    CloudFormat{
        "nuscenes", "nuScenes BIN", ".pcd.bin", false, on_one_thread<read_nuscenes_bin>, {nuscenes_bin_storable}},
    CloudFormat{"feather", "", ".feather .arrow", false, on_one_thread<read_feather>},
    CloudFormat{"cdr", "", ".cdr", false, on_one_thread<ros::read_cloud_message<ros::Serialisation::kCdr>>},
    CloudFormat{"ros1", "", ".ros1", false, on_one_thread<ros::read_cloud_message<ros::Serialisation::kRos1>>},
    CloudFormat{"csv", "CSV", ".csv", true, read_text_cloud, kTextWriting<','>},
    CloudFormat{"tsv", "", ".tsv", true, read_text_cloud, kTextWriting<'\t'>},
    CloudFormat{"text", "", ".txt .xyz .asc", true, read_text_cloud, kTextWriting<' '>},
    CloudFormat{"pts", "", ".pts", true, read_pts},
};

bool has_extension(std::string_view path, std::string_view extensions) {
  const auto listed = words(extensions);
  return std::ranges::contains(listed, extension_of(path));
}

bool is_bag(std::string_view path) {
  return has_extension(has_extension(path, ".zstd .active") ? stem_of(path) : path, ".bag .mcap .db3");
}

const CloudFormat& format_named(std::string_view name) {
  const auto found = std::ranges::find(kFormats, name, &CloudFormat::name);
  if (found == kFormats.end()) throw UsageError(std::format("There is no cloud format {}.", excerpt(name)));
  return *found;
}

std::string list_extensions(bool writable) {
  std::vector<std::string> all;
  for (const CloudFormat& format : kFormats) {
    if (writable && !format.is_writable()) continue;
    for (const std::string_view extension : words(format.extensions)) all.emplace_back(extension);
  }
  return join(all, ", ");
}

}  // namespace

const CloudFormat* format_of(std::string_view path) {
  const auto found =
      std::ranges::find_if(kFormats, [&](const CloudFormat& format) { return has_extension(path, format.extensions); });
  return found == kFormats.end() ? nullptr : &*found;
}

bool is_unsupported(std::string_view path) {
  return is_bag(path) || has_extension(path, ".e57 .npz .pcap .zip .gz .xlsx");
}

const CloudFormat& format_to_read(std::string_view path, std::string_view name) {
  if (!name.empty()) return format_named(name);
  if (is_bag(path)) {
    throw InputError(
        std::format("{} is a bag; export it as a folder of scans and poses, in the playground or with the "
                    "npm library's exportBag (see docs/bags.md), and name that folder.",
                    path));
  }
  if (has_extension(path, ".zip")) throw InputError(std::format("{} is a zip; unpack it, and name its folder.", path));
  if (is_unsupported(path)) {
    throw InputError(std::format("{}: {} files are not supported yet; use one of {}.", path, extension_of(path),
                                 list_extensions(false)));
  }
  const CloudFormat* format = format_of(path);
  return format != nullptr ? *format : format_named("text");
}

const CloudFormat& format_to_write(std::string_view path, std::string_view name) {
  const CloudFormat* format = name.empty() ? format_of(path) : &format_named(name);
  if (format == nullptr || !format->is_writable())
    throw UsageError(std::format("{}: a cloud's name must end in one of {}.", path, list_extensions(true)));
  return *format;
}

Json describe_export_formats() {
  Json formats = Json::array();
  for (const CloudFormat& format : kFormats) {
    if (!format.title.empty()) formats.push_back({{"extension", format.extensions.substr(1)}, {"title", format.title}});
  }
  return formats;
}

}  // namespace stillmap
