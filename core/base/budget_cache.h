#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <unordered_map>

namespace stillmap {

/// Values by index, within a budget of bytes. The least recently used go first; holders keep theirs alive.
template <class T>
class BudgetCache {
 public:
  explicit BudgetCache(std::size_t budget_bytes) : budget_(budget_bytes) {}

  /// Null if absent.
  std::shared_ptr<const T> find(std::size_t index) {
    const auto found = positions_.find(index);
    if (found == positions_.end()) return nullptr;
    entries_.splice(entries_.end(), entries_, found->second);
    return found->second->value;
  }

  void insert(std::size_t index, std::shared_ptr<const T> value, std::size_t bytes) {
    if (positions_.contains(index)) return;
    positions_[index] = entries_.insert(entries_.end(), {index, std::move(value), bytes});
    used_ += bytes;
    while (used_ > budget_) {
      used_ -= entries_.front().bytes;
      positions_.erase(entries_.front().index);
      entries_.pop_front();
    }
  }

  [[nodiscard]] std::size_t used_bytes() const { return used_; }

 private:
  struct Entry {
    std::size_t index;
    std::shared_ptr<const T> value;
    std::size_t bytes;
  };

  std::size_t budget_;
  std::size_t used_ = 0;
  std::list<Entry> entries_;
  std::unordered_map<std::size_t, typename std::list<Entry>::iterator> positions_;
};

}  // namespace stillmap
