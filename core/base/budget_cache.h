#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <unordered_map>

namespace stillmap {

/// Values by key, within a budget of bytes. The least recently used go first; holders keep theirs alive.
template <class T, class Key = std::size_t>
class BudgetCache {
 public:
  explicit BudgetCache(std::size_t budget_bytes) : budget_(budget_bytes) {}

  /// Null if absent.
  std::shared_ptr<const T> find(const Key& key) {
    const auto found = positions_.find(key);
    if (found == positions_.end()) return nullptr;
    entries_.splice(entries_.end(), entries_, found->second);
    return found->second->value;
  }

  void insert(const Key& key, std::shared_ptr<const T> value, std::size_t bytes) {
    if (positions_.contains(key)) return;
    positions_[key] = entries_.insert(entries_.end(), {key, std::move(value), bytes});
    used_ += bytes;
    while (used_ > budget_) {
      used_ -= entries_.front().bytes;
      positions_.erase(entries_.front().key);
      entries_.pop_front();
    }
  }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const T> value;
    std::size_t bytes;
  };

  std::size_t budget_;
  std::size_t used_ = 0;
  std::list<Entry> entries_;
  std::unordered_map<Key, typename std::list<Entry>::iterator> positions_;
};

}  // namespace stillmap
