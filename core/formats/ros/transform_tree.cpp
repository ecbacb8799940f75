#include "core/formats/ros/transform_tree.h"

#include <deque>
#include <set>

namespace stillmap::ros {

bool TransformChain::moves() const {
  return std::ranges::any_of(steps_, [](const Step& step) { return step.link->moves(); });
}

std::optional<Pose> TransformChain::at(Stamp stamp, Staleness limits) const {
  Pose whole = Pose::Identity();
  for (const auto& [link, is_upward] : steps_) {
    const bool always_holds = limits.is_strict ? link->is_static : !link->moves();
    const std::optional<Pose> pose = always_holds ? link->latest() : link->at(stamp, limits);
    if (!pose) return std::nullopt;
    whole = (is_upward ? *pose : pose->inverse()) * whole;
  }
  return whole;
}

void TransformTree::add(const StampedPose& transform, bool is_static, std::optional<Stamp> memory) {
  const std::string& parent = transform.header.frame;
  if (parent.empty() || transform.child.empty() || parent == transform.child) return;
  PoseTrack& link = frames_[transform.child].parents[parent];
  if (link.size() == 0) frames_[parent].children[transform.child] = &link;
  if (is_static) link = {};
  if (memory) link.make_room(transform.header.stamp, *memory);
  link.is_static = is_static;
  link.add(transform.header.stamp, transform.pose);
}

std::optional<TransformChain> TransformTree::chain(const std::string& target, const std::string& source) const {
  std::set<std::string_view> seen{source};
  for (std::deque<std::pair<std::string, TransformChain>> queue{{source, {}}}; !queue.empty(); queue.pop_front()) {
    const auto& [name, so_far] = queue.front();
    if (name == target) return so_far;
    const auto frame = frames_.find(name);
    if (frame == frames_.end()) break;
    const auto visit = [&](const std::string& next, TransformChain::Step step) {
      // NOLINTNEXTLINE(modernize-type-traits): it takes the captured binding for a trait
      if (seen.insert(next).second) queue.emplace_back(next, so_far).second.steps_.push_back(step);
    };
    for (const auto& [parent, link] : frame->second.parents) visit(parent, {&link, true});
    for (const auto& [child, link] : frame->second.children) visit(child, {link, false});
  }
  return std::nullopt;
}

std::vector<std::string> TransformTree::frames_above(const std::string& frame) const {
  if (!frames_.contains(frame)) return {};
  std::vector<std::string> found{frame};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const auto& [parent, link] : frames_.at(found[next]).parents) {
      if (!std::ranges::contains(found, parent)) found.push_back(parent);
    }
  }
  found.erase(found.begin());
  return found;
}

bool TransformTree::is_above(const std::string& upper, const std::string& lower) const {
  return std::ranges::contains(frames_above(lower), upper);
}

}  // namespace stillmap::ros
