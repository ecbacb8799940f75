#include "core/formats/layouts/layout.h"

#include <algorithm>
#include <set>

#include "core/formats/clouds/cloud_format.h"
#include "core/formats/layouts/kinds/kinds.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

/// The first that fits is taken.
std::vector<LayoutKind> all_layouts() {
  return {
      manifest_layout(),
      nuscenes_layout(),
      argoverse_layout(),
      glim_layout(),
      interactive_slam_layout(),
      hdl_graph_slam_layout(),
      kitti_object_layout(),
      kiss_icp_layout(),
      semantic_kitti_layout(),
      kitti_layout(),
      sc_lio_sam_layout(),
      sc_a_loam_layout(),
      lio_sam_layout(),
      fast_lio_layout(),
      hba_layout(),
      dynamic_map_layout(),
      cloud_layout(),
      scans_layout(),
  };
}

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return letters;
}

LayoutKind choose_kind(const LayoutInput& input, const std::string& name) {
  std::vector<std::string> names;
  for (const LayoutKind& kind : all_layouts()) {
    if (name.empty() ? kind.fits(input) : letters_of(kind.name) == letters_of(name)) return kind;
    names.emplace_back(kind.name);
  }
  throw UsageError(std::format("There is no layout {}; use one of {}.", excerpt(name), join(names, ", ")));
}

/// If a folder has this name, leaves out the folders next to it, and gives the names of them all.
Paths narrow_to_folder(FileList& files, const std::string& name) {
  const std::string part = "/" + name + "/";
  const auto inside = std::ranges::find_if(
      files.paths(), [&](const std::string& path) { return !name.empty() && ("/" + path).contains(part); });
  if (inside == files.paths().end()) return {};
  const std::string parent = inside->substr(0, ("/" + *inside).find(part));
  std::set<std::string> folders;
  files.drop([&](std::string_view path) {
    const std::size_t end = path.starts_with(parent) ? path.find('/', parent.size()) : std::string_view::npos;
    return end != std::string_view::npos &&
           *folders.emplace(path.substr(parent.size(), end - parent.size())).first != name;
  });
  return {folders.begin(), folders.end()};
}

[[noreturn]] void refuse_without_scans(const Paths& paths) {
  if (paths.empty()) throw InputError("There are no files to open.");
  const auto unsupported = std::ranges::find_if(paths, is_unsupported);
  if (unsupported != paths.end()) format_to_read(*unsupported);
  throw InputError(std::format("{} is not a scan, and no point cloud came with it.", paths.front()));
}

}  // namespace

std::vector<std::string> fitting_layouts(const LayoutInput& input) {
  std::vector<std::string> names;
  for (const LayoutKind& kind : all_layouts()) {
    if (kind.fits(input)) names.emplace_back(kind.name);
  }
  return names;
}

Task<Layout> read_layout(LayoutInput input, std::string name) {
  const std::string& wanted = input.sequence.empty() ? input.usual_sequence : input.sequence;
  const Paths folders = narrow_to_folder(input.files, wanted);
  const LayoutKind kind = choose_kind(input, name);
  Layout layout = co_await kind.read(input);
  if (layout.scans.empty() && kind.name == scans_layout().name) refuse_without_scans(input.files.paths());
  if (layout.scans.empty()) {
    throw InputError(std::format("{}: there are no scans to read as {}, which needs {}.", first_of(input.files.paths()),
                                 kind.name, kind.needs));
  }
  layout.name = kind.name;
  if (!folders.empty() && layout.sequence.empty()) layout.sequence = wanted, layout.sequences = folders;
  if (!input.sequence.empty() && layout.sequence != input.sequence)
    throw InputError(std::format("There is no sequence {} among the files.", excerpt(input.sequence)));
  for (std::size_t i = 0; i < layout.scans.size(); ++i) layout.scans[i].index = i;
  co_return layout;
}

}  // namespace stillmap
