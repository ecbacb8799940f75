#include "native/host/input_files.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "core/formats/layouts/file_roles.h"
#include "core/formats/layouts/rig.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/text.h"
#include "native/host/interrupt.h"

namespace stillmap::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepest = 3;  // dataset/sequences/00/velodyne
constexpr std::size_t kMostFiles = 500'000;

/// A spelling of `file`'s path from which ".." leads where the file system would take it.
std::string with_real_folder(const std::string& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  const fs::path real = fs::weakly_canonical(folder);
  return real == folder ? file : (real / fs::path(file).filename()).generic_string();
}

/// A file that cannot be measured is listed all the same, so that reading it fails instead of leaving a gap.
FileEntry entry_for(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return {.path = path.generic_string(), .size = error ? 0 : size};
}

void add_if_present(const fs::path& path, std::vector<FileEntry>& files) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) files.push_back(entry_for(path));
}

void add_folder(fs::path folder, std::vector<FileEntry>& files) {
  // Layouts go by the names of folders, which "." and ".." hide.
  if (!folder.has_filename()) folder = folder.parent_path();
  if (folder.filename() == "." || folder.filename() == "..") folder = fs::canonical(folder);
  const std::size_t before = files.size();
  const auto options = fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
  for (auto at = fs::recursive_directory_iterator(folder, options); at != fs::end(at); ++at) {
    stop_if_interrupted();
    const std::string name = at->path().filename().string();
    // nuScenes has two million camera and radar files.
    if (at.depth() == kDeepest || name.starts_with('.') || name.starts_with("CAM_") || name.starts_with("RADAR_"))
      at.disable_recursion_pending();
    std::error_code ignored;
    if (!at->is_directory(ignored) && extension_of(at->path().string()) != ".gdg")
      files.push_back(entry_for(at->path()));
    if (files.size() > kMostFiles)
      throw InputError(
          std::format("{}: the folder holds over {} files; name one sequence.", folder.string(), kMostFiles));
  }
  if (files.size() == before) throw InputError(std::format("{}: the folder holds no files.", folder.string()));

  const fs::path whole = fs::absolute(folder).lexically_normal();
  if (whole.parent_path().filename() == "sequences")
    add_if_present(whole.parent_path().parent_path() / "poses" / (whole.filename().string() + ".txt"), files);
  if (whole.filename() == "PCD") add_if_present(whole.parent_path() / "Log" / "pos_log.txt", files);  // FAST-LIO
}

std::vector<FileEntry> list_inputs(const std::vector<std::string>& paths, const OpenOptions& options) {
  std::vector<FileEntry> files;
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail_on(path, "read", error.value());
    if (fs::is_directory(status)) {
      add_folder(path, files);
    } else {
      files.push_back(entry_for(path.ends_with(".json") ? with_real_folder(path) : path));
    }
  }
  // Camera poses without their calibration would give a wrong map.
  if (std::error_code ignored; !files.empty() && fs::is_regular_file(options.poses, ignored)) {
    const fs::path folder = fs::path(files.front().path).parent_path();
    if (folder.filename() == "velodyne") add_if_present(folder.parent_path() / "calib.txt", files);
    add_if_present(fs::path(options.poses).parent_path() / "calib.txt", files);
  }
  if (const fs::path boxes = options.boxes; boxes.extension() == ".txt" && !options.boxes_as_given)
    add_if_present(fs::absolute(boxes).lexically_normal().parent_path().parent_path() / "calib" / boxes.filename(),
                   files);
  return files;
}

/// The rig file that a lone input is or holds, or an empty path.
std::string rig_among(const std::vector<std::string>& paths) {
  if (paths.size() != 1) return "";
  std::error_code ignored;
  const fs::path file = fs::is_directory(paths[0], ignored) ? fs::path(paths[0]) / kRigName : fs::path(paths[0]);
  const std::string path = file.generic_string();
  if (extension_of(path) != ".json" || !fs::is_regular_file(file, ignored)) return "";
  const Bytes content = read_whole_file(path);
  if (file.filename() != kRigName && (is_pose_file(path) || !blaming(path, [&] { return is_rig(content); }))) return "";
  // The sensors' folders may be "." or lie above it.
  return with_real_folder(fs::absolute(file).generic_string());
}

std::vector<FileEntry> list_rig(const std::string& rig) {
  std::vector<FileEntry> files{entry_for(rig)};
  for (const RigSensor& sensor : read_rig(rig, read_whole_file(rig))) {
    if (std::error_code ignored; !fs::is_directory(sensor.folder, ignored))
      throw InputError(std::format("{}: there is no folder {} for sensor {}.", rig, sensor.folder, sensor.name));
    add_folder(sensor.folder, files);
    if (!sensor.poses.empty() && !std::ranges::contains(files, sensor.poses, &FileEntry::path))
      files.push_back(entry_for(sensor.poses));
  }
  return files;
}

}  // namespace

std::vector<FileEntry> list_files(const std::vector<std::string>& inputs, OpenOptions& options) {
  options.hand_picked = std::ranges::none_of(inputs, [](const std::string& input) {
    std::error_code ignored;
    return fs::is_directory(input, ignored);
  });
  if (!options.manifest.empty()) options.manifest = with_real_folder(options.manifest);
  if (options.manifest.empty() && (options.layout.empty() || options.layout == "rig")) options.rig = rig_among(inputs);
  return options.rig.empty() ? list_inputs(inputs, options) : list_rig(options.rig);
}

Bytes read_whole_file(const std::string& path, ThreadPool* pool) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail_on(path, "read", error.value());
  if (!fs::is_regular_file(status)) throw InputError(std::format("{}: this must be an ordinary file.", path));
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail_on(path, "read");
  Bytes bytes(fs::file_size(path));
  const auto parts = split_range(bytes.size(), 4U << 20U);
  ThreadPool alone(1);
  (pool != nullptr ? *pool : alone).for_each(parts.size(), [&](std::size_t i) {
    for (IndexRange rest = parts[i]; rest.size() > 0;) {
      const ssize_t got = pread(fileno(file.get()), &bytes[rest.begin], rest.size(), static_cast<off_t>(rest.begin));
      if (got < 0) fail_on(path, "read");
      if (got == 0) throw InputError(std::format("{} became shorter while it was being read.", path));
      rest.begin += static_cast<std::size_t>(got);
    }
  });
  return bytes;
}

void fail_on(const std::string& path, std::string_view action, int error) {
  throw InputError(std::format("{}: cannot be {} ({}).", path, action, std::generic_category().message(error)));
}

}  // namespace stillmap::cli
