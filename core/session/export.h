#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/session/scene.h"

namespace stillmap {

/// Turns labels into files. What cannot be written is refused on construction, before any work.
class Export {
 public:
  virtual ~Export() = default;

  /// Call with each of the map's scans, in order.
  virtual Task<> add(std::size_t scan, std::span<const Label> labels) = 0;
  virtual Task<> finish() { co_return; }

  /// The files that will be written, each whole before the next begins.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

  /// What those files cannot hold.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 protected:
  std::vector<std::string> paths_;
  std::vector<std::string> warnings_;
};

/// Writes the map's kept or removed points as one cloud in the map frame, copying their original records.
class CloudExport : public Export {
 public:
  /// The path's extension picks the format, unless one is named.
  CloudExport(Scene& scene, std::string path, Label wanted, ThreadPool& pool, std::string_view format = {});

  Task<> add(std::size_t scan, std::span<const Label> labels) override;
  Task<> finish() override;

 private:
  Task<> write_scans(IndexRange scans);

  Scene& scene_;
  ThreadPool& pool_;
  const CloudFormat& format_;
  Schema schema_;
  Label wanted_;
  std::vector<std::vector<std::uint64_t>> chosen_;  // a bit a point, since the header needs the count first
  std::uint64_t count_ = 0;
};

/// Writes each scan's kept or removed points into `folder`, in the scan's own frame and format.
class ScanExport : public Export {
 public:
  ScanExport(Scene& scene, std::string_view folder, Label wanted);
  Task<> add(std::size_t scan, std::span<const Label> labels) override;

 private:
  Scene& scene_;
  Label wanted_;
};

/// Writes a .label file for each scan into `folder`.
class LabelExport : public Export {
 public:
  LabelExport(Scene& scene, std::string_view folder);
  Task<> add(std::size_t scan, std::span<const Label> labels) override;
};

/// Writes a boolean .npy vector in map order, in which true means kept.
class MaskExport : public Export {
 public:
  MaskExport(Scene& scene, std::string path);
  Task<> add(std::size_t scan, std::span<const Label> labels) override;

 private:
  std::size_t points_;
};

}  // namespace stillmap
