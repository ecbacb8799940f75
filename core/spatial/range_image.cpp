#include "core/spatial/range_image.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/range_image.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void cast_votes(const float* image, const Cells& pixels, const Bearings& bearings, float margin, SightVotes& votes) {
  const Floats d;
  const hn::RebindToUnsigned<Floats> du;
  const auto seen_through = hn::BitCast(du, loop_constant(std::bit_cast<float>(SightVotes::kSeenThrough)));
  const auto surface = hn::BitCast(du, loop_constant(std::bit_cast<float>(SightVotes::kSurface)));
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto beyond = hn::Sub(gather(image, &pixels.index[i]), hn::Load(d, &bearings.distance[i]));
    const auto vote = hn::Or(hn::IfThenElseZero(hn::RebindMask(du, hn::Gt(beyond, splat(margin))), seen_through),
                             hn::IfThenElseZero(hn::RebindMask(du, hn::Lt(hn::Abs(beyond), splat(margin))), surface));
    hn::Store(hn::Add(hn::Load(du, &votes.packed[i]), vote), du, &votes.packed[i]);
  }
}

/// Widens `lowest` and `highest` to hold every pixel but `outside`.
void span_pixels(const Cells& pixels, std::uint32_t outside, std::uint32_t& lowest, std::uint32_t& highest) {
  const hn::RebindToUnsigned<Floats> du;
  auto low = hn::Set(du, lowest), high = hn::Set(du, highest);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(du)) {
    const auto pixel = hn::Load(du, &pixels.index[i]);
    low = hn::Min(low, pixel);
    high = hn::Max(high, hn::IfThenZeroElse(hn::Eq(pixel, hn::Set(du, outside)), pixel));
  }
  lowest = hn::ReduceMin(du, low);
  highest = hn::ReduceMax(du, high);
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(cast_votes);
HWY_EXPORT(span_pixels);

constexpr std::uint32_t kEmptyPixel = ~0U;

void RangeImage::vote(const PointBlock& block, const Bearings& bearings, float margin, SightVotes& votes) const {
  Cells pixels;
  grid_.find(block, origin_, bearings, pixels);
  HWY_DYNAMIC_DISPATCH(cast_votes)(ranges_.data(), pixels, bearings, margin, votes);
}

RangeCanvas::RangeCanvas(Resolution resolution, std::size_t min_returns, double look_below)
    : grid_(resolution),
      min_returns_(min_returns),
      rows_below_(static_cast<std::uint32_t>(std::ceil(look_below / resolution.vertical))),
      range_bits_(grid_.size() + 1, kEmptyPixel),
      returns_(min_returns > 1 ? grid_.size() + 1 : 0),
      lowest_drawn_(grid_.size()) {}

void RangeCanvas::draw(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, const Vector3& origin) {
  PointBlock block;
  Bearings bearings;
  Cells pixels;
  std::uint32_t* const image = range_bits_.data();
  for (std::size_t b = blocks.begin; b < blocks.end; ++b) {
    block.load(scan, b, limits);
    bearings.spherical(block, origin, std::numeric_limits<double>::infinity());
    grid_.find(block, origin, bearings, pixels);
    HWY_DYNAMIC_DISPATCH(span_pixels)(pixels, grid_.size(), lowest_drawn_, highest_drawn_);
    for_each_scattered([&](std::size_t i) {
      std::uint32_t& nearest = image[pixels.index[i]];
      nearest = std::min(nearest, std::bit_cast<std::uint32_t>(bearings.distance[i]));
    });
    if (!returns_.empty()) for_each_scattered([&](std::size_t i) { ++returns_[pixels.index[i]]; });
  }
}

IndexRange RangeCanvas::drawn_pixels() const {
  if (lowest_drawn_ > highest_drawn_) return {};
  const std::size_t columns = grid_.columns();
  return {.begin = lowest_drawn_ / columns * columns, .end = (highest_drawn_ / columns + 1) * columns};
}

void RangeCanvas::include_returns_below(IndexRange pixels) {
  const std::size_t columns = grid_.columns();
  std::vector<std::uint32_t> last_range(columns, kEmptyPixel), rows_since(columns, 0);
  for (std::size_t row = pixels.begin; row < pixels.end; row += columns) {
    std::uint32_t* const ranges = &range_bits_[row];
    for (std::size_t column = 0; column < columns; ++column) {
      const std::uint32_t own = ranges[column];
      const std::uint32_t below = rows_since[column] < rows_below_ ? last_range[column] : kEmptyPixel;
      const bool empty = own == kEmptyPixel;
      ranges[column] = empty ? own : std::min(own, below);
      last_range[column] = empty ? last_range[column] : own;
      rows_since[column] = empty ? rows_since[column] + 1 : 0;
    }
  }
}

void RangeCanvas::clear() {
  const IndexRange drawn = drawn_pixels();
  std::fill_n(range_bits_.data() + drawn.begin, drawn.size(), kEmptyPixel);
  if (!returns_.empty()) std::fill_n(returns_.data() + drawn.begin, drawn.size(), 0);
  lowest_drawn_ = grid_.size();
  highest_drawn_ = 0;
}

void RangeCanvas::absorb(RangeCanvas& other) {
  const IndexRange drawn = other.drawn_pixels();
  for (std::size_t i = drawn.begin; i < drawn.end; ++i) range_bits_[i] = std::min(range_bits_[i], other.range_bits_[i]);
  for (std::size_t i = drawn.begin; i < drawn.end && !returns_.empty(); ++i) returns_[i] += other.returns_[i];
  lowest_drawn_ = std::min(lowest_drawn_, other.lowest_drawn_);
  highest_drawn_ = std::max(highest_drawn_, other.highest_drawn_);
  other.clear();
}

RangeImage RangeCanvas::take(const Vector3& origin) {
  const IndexRange drawn = drawn_pixels();
  for (std::size_t i = drawn.begin; i < drawn.end && !returns_.empty(); ++i) {
    if (returns_[i] < min_returns_) range_bits_[i] = kEmptyPixel;
  }
  if (rows_below_ > 0) include_returns_below(drawn);
  const auto rows = [&](std::size_t pixels) { return static_cast<std::uint32_t>(pixels / grid_.columns()); };
  RangeImage image(grid_.band(rows(drawn.begin), rows(drawn.size())), origin);
  image.ranges_.resize(drawn.size() + 1);
  std::memcpy(image.ranges_.data(), range_bits_.data() + drawn.begin, drawn.size() * sizeof(float));
  image.ranges_.back() = std::bit_cast<float>(kEmptyPixel);
  clear();
  return image;
}

RangeImage RangeCanvas::picture(const Scan& scan, const ReturnLimits& limits) {
  draw(scan, {.end = scan.points.block_count()}, limits, scan.info.origin());
  return take(scan.info.origin());
}

}  // namespace stillmap
#endif
