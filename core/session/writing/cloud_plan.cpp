#include "core/session/writing/cloud_plan.h"

#include <algorithm>

#include "core/formats/clouds/crs.h"
#include "core/formats/clouds/las.h"
#include "core/formats/clouds/record_copier.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

bool is_unmoved(const Pose& pose) { return pose.matrix() == Eigen::Matrix4d::Identity(); }

/// Sets the outline's bounds, and whether float32 would lose a millimetre.
void measure_extent(CloudPlan& plan) {
  for (const CloudSource& source : plan.sources) {
    const CloudFacts& facts = source.facts;
    if (facts.bounds.isEmpty()) continue;
    const Pose placement = plan.placement(source);
    const Bounds placed = facts.bounds.transformed(Eigen::Affine3d(placement));
    plan.outline.bounds.extend(placed);
    if (is_unmoved(placement) && source.schema.has_float32_axes()) continue;
    plan.outline.precise = plan.outline.precise || is_in_degrees(facts.crs, facts.bounds) ||
                           placed.min().minCoeff() < -kFloat32Reach || placed.max().maxCoeff() > kFloat32Reach;
  }
}

Schema common_schema(const CloudPlan& plan) {
  const CloudSource& first = plan.sources.front();
  if (plan.frame == OutputFrame::kAsStored && plan.format == first.format) return plain_schema(first.schema);
  std::vector<const Schema*> schemas;
  for (const CloudSource& source : plan.sources) {
    if (schemas.empty() || *schemas.back() != source.schema) schemas.push_back(&source.schema);
  }
  const bool fits_float32 =
      !plan.outline.precise && !plan.format->writing.is_las && std::ranges::all_of(schemas, &Schema::has_float32_axes);
  return merge_schemas(schemas, fits_float32 ? kFloat32 : kFloat64);
}

void carry_crs(CloudPlan& plan) {
  const auto named = std::ranges::find_if(plan.sources, [](const CloudSource& s) { return !s.facts.crs.empty(); });
  if (named == plan.sources.end()) return;
  const std::string& crs = named->facts.crs;
  const auto all = [&](const auto& holds) { return std::ranges::all_of(plan.sources, holds); };
  const CloudWriting& writing = plan.format->writing;
  if (!all([&](const CloudSource& source) { return source.facts.crs == crs; })) {
    plan.losses.emplace_back("gets no CRS, since the scans do not all have the same one.");
  } else if (!all([&](const CloudSource& source) { return is_unmoved(plan.placement(source)); })) {
    plan.losses.emplace_back("gets no CRS, since the poses move the scans out of theirs.");
  } else if (writing.is_las || (writing.holds_crs && is_self_contained(crs))) {
    plan.outline.crs = crs;
  } else {
    plan.losses.push_back(std::format("cannot hold the CRS, {}; a .las file can.", crs_name(crs)));
  }
}

void carry_las_metadata(CloudPlan& plan) {
  const auto has_waveforms = [](const CloudSource& source) {
    return source.facts.las && source.facts.las->has_waveforms;
  };
  if (std::ranges::any_of(plan.sources, has_waveforms)) plan.losses.emplace_back("does not get the waveform packets.");
  if (!std::ranges::all_of(plan.sources, [](const CloudSource& source) { return source.facts.las != nullptr; })) return;
  const auto las = plan.outline.las = plan.sources.front().facts.las;
  plan.outline.has_las_layout = std::ranges::all_of(plan.sources, [&](const CloudSource& source) {
    return source.schema == las->schema && is_unmoved(plan.placement(source));
  });
}

}  // namespace

CloudPlan::CloudPlan(std::string file, const CloudFormat& file_format, std::span<const CloudSource> scans,
                     OutputFrame output_frame, const Pose& viewpoint)
    : path(std::move(file)),
      format(&file_format),
      sources(scans),
      frame(output_frame),
      outline{.viewpoint = viewpoint} {
  measure_extent(*this);
  outline.schema = blaming(path, [&] { return common_schema(*this); });
  carry_crs(*this);
  carry_las_metadata(*this);

  const CloudWriting& writing = format->writing;
  const Schema stored = blaming(path, [&] { return writing.storable(outline); });
  if (const auto lost = lost_fields(outline.schema, stored); !lost.empty())
    losses.push_back(std::format("cannot hold {} exactly; a .pcd file can.", join(lost, ", ")));
  const std::optional<Pose>& own_viewpoint = sources.front().facts.viewpoint;
  if (sources.size() == 1 && own_viewpoint && !is_unmoved(*own_viewpoint) && !writing.holds_viewpoint)
    losses.emplace_back("cannot hold the VIEWPOINT; a .pcd or .ply file can.");
  for (const CloudSource& source : sources) unheld_points += writing.is_las ? source.facts.without_position : 0;
}

}  // namespace stillmap
