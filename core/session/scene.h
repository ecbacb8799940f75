#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/thread_pool.h"
#include "core/cloud/label.h"
#include "core/cloud/sequence.h"

namespace stillmap {

/// A file that the user gave. Paths use '/', and are what a job asks the host for.
struct FileEntry {
  std::string path;
  std::uint64_t size = 0;
};

struct OpenOptions {
  std::string poses;  // a file, or "fixed"; empty to look for one
  std::string boxes;  // a file; empty to look for one
  std::string map;    // a cloud in the map frame, to be judged in place of the scans' own points
  std::optional<IndexRange> frames;
  std::size_t cache_bytes = std::size_t{512} << 20U;  // for decoded points
};

/// An opened set of files: the scans, and the way back to their original records and their ground truth.
class Scene {
 public:
  virtual ~Scene() = default;

  /// The scans that give evidence.
  virtual Sequence& scans() = 0;

  /// The points that get labels: the scans themselves, unless a separate map was given.
  virtual Sequence& map() = 0;

  /// Whether the scans share a frame: they have poses or viewpoints, or were declared fixed.
  [[nodiscard]] virtual bool has_poses() const = 0;
  [[nodiscard]] virtual bool has_boxes() const = 0;
  [[nodiscard]] virtual bool has_truth() const = 0;

  /// Ground truth for one of map()'s scans, a value per point.
  virtual Task<Buffer<Truth>> truth(std::size_t scan) = 0;

  /// Sentences about what was assumed or ignored while opening.
  [[nodiscard]] virtual const std::vector<std::string>& warnings() const = 0;

  /// What `stillmap info --json` prints.
  [[nodiscard]] virtual Json describe() const = 0;
};

/// Recognises the layout and reads every scan once, so that bad input is refused before any work starts.
Task<std::unique_ptr<Scene>> open_scene(std::vector<FileEntry> files, OpenOptions options, ThreadPool& pool);

}  // namespace stillmap
