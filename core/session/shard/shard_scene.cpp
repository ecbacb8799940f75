#include "core/session/shard/shard_scene.h"

#include <format>

#include "core/formats/messages.h"
#include "core/session/poses/reposed_scene.h"

namespace stillmap {
namespace {

IndexRange scans_of_frames(const Scene& whole, IndexRange frames) {
  const auto sources = whole.sources();
  const auto position = [&](std::size_t frame) {
    return static_cast<std::size_t>(std::ranges::lower_bound(sources, frame, {}, &CloudSource::index) -
                                    sources.begin());
  };
  return {.begin = position(frames.begin), .end = position(frames.end)};
}

class ShardScene : public ReposedScene {
 public:
  ShardScene(std::unique_ptr<Scene> whole, IndexRange scans)
      : ReposedScene(*whole), whole_(std::move(whole)), range_(scans), own_(whole_->scans().excerpt(scans.indices())) {}

  Sequence& scans() override { return own_; }
  Scene& whole() override { return *whole_; }
  [[nodiscard]] std::size_t first_scan() const override { return range_.begin; }
  Task<Buffer<Truth>> truth(std::size_t scan) override { return whole_->truth(range_.begin + scan); }
  Task<Footing> footing(PoseUse use) override { return whole_->footing(use); }

  [[nodiscard]] std::span<const CloudSource> sources() const override {
    return whole_->sources().subspan(range_.begin, range_.size());
  }

  [[nodiscard]] Json describe() const override {
    Json description = whole_->describe();
    for (const char* key : {"finite_points", "min", "max"}) description.erase(key);
    description.update({{"scans", own_.size()}, {"points", own_.point_count()}});
    description["recognised"].get_ref<std::string&>() +=
        std::format("; frames {} to {} are labelled", sources().front().index, sources().back().index);
    return description;
  }

 private:
  std::unique_ptr<Scene> whole_;
  IndexRange range_;
  Sequence own_;
};

}  // namespace

bool is_part_of(const Scene& whole, IndexRange frames) {
  return scans_of_frames(whole, frames).size() < whole.sources().size();
}

std::unique_ptr<Scene> cut_shard(std::unique_ptr<Scene> whole, IndexRange frames) {
  const IndexRange scans = scans_of_frames(*whole, frames);
  return std::make_unique<ShardScene>(std::move(whole), scans);
}

}  // namespace stillmap
