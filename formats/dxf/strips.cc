#include "formats/dxf/strips.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lintel::dxf {
namespace {

// Lines within this of each other, in metres, are one.
constexpr double kSameLine = 2e-3;
constexpr double kThickestWall = 0.8;
// Beside another layer, a wider strip is a narrow room.
constexpr double kThickestLayer = 0.4;
// A thinner strip is a finish, which says nothing of what lies beside it.
constexpr double kThickestFinish = 0.04;

// Two lines that face each other, by index.
struct Pair {
  double distance;
  uint32_t first;
  uint32_t second;
};

std::vector<Pair> PairsOf(absl::Span<const Strip> lines) {
  const StripIndex index(lines);
  std::vector<Pair> pairs;
  for (uint32_t i = 0; i < lines.size(); ++i) {
    const Strip& line = lines[i];
    for (const uint32_t k : index.Near(line.from, line.to, kThickestWall)) {
      if (k <= i || !line.IsParallel(lines[k])) continue;
      const Interval span = line.SpanOf(lines[k]);
      const Interval shared = {std::max(span.from, 0.0),
                               std::min(span.to, line.length())};
      const double distance =
          std::abs(lines[k].Local(line.At((shared.from + shared.to) / 2)).y);
      if (shared.length() > 0.01 && distance > kSameLine &&
          distance < kThickestWall + kSameLine) {
        pairs.push_back({distance, i, k});
      }
    }
  }
  std::ranges::stable_sort(pairs, {}, &Pair::distance);
  return pairs;
}

// Gives each stretch of each side of each line to at most one strip.
class Pairing {
 public:
  // With `layered`, a stretch may have a thin strip on both of its sides.
  Pairing(absl::Span<const Strip> lines, bool layered,
          absl::FunctionRef<bool(const Strip&)> may_be_wall)
      : lines_(lines), may_be_wall_(may_be_wall), taken_(lines.size()) {
    for (const Pair& pair : PairsOf(lines)) {
      Add(pair, layered && pair.distance <= kThickestLayer, layered);
    }
  }

  // Returns the lines without the stretches that have a strip on both sides.
  std::vector<Strip> OuterFaces() const {
    std::vector<Strip> faces;
    for (size_t i = 0; i < lines_.size(); ++i) {
      std::vector<Interval> inner;
      for (const Claim& left : taken_[i]) {
        for (const Claim& right : taken_[i]) {
          if (!left.is_left || right.is_left || !left.is_long ||
              !right.is_long) {
            continue;
          }
          inner.push_back({std::max(left.span.from, right.span.from),
                           std::min(left.span.to, right.span.to)});
        }
      }
      for (const auto [from, to] :
           Uncovered({0, lines_[i].length()}, std::move(inner))) {
        if (to - from > kSameLine) {
          faces.push_back({lines_[i].At(from), lines_[i].At(to)});
        }
      }
    }
    return faces;
  }

  std::vector<Strip> strips;

 private:
  // A stretch of a line that is the face of a strip.
  struct Claim {
    Interval span;
    bool is_left;
    bool is_finish;
    // True if the strip is longer than it is thick, which one between jambs is
    // not.
    bool is_long;
  };

  void Add(const Pair& pair, bool may_adjoin, bool layered) {
    const Strip& first = lines_[pair.first];
    const Strip& second = lines_[pair.second];
    const auto is_left_of = [](const Strip& line, const Strip& other) {
      const Interval span = line.SpanOf(other);
      const Vec2 near =
          line.At(std::clamp((span.from + span.to) / 2, 0.0, line.length()));
      return line.Local(other.At(other.Local(near).x)).y > 0;
    };
    const bool sides[] = {is_left_of(first, second), is_left_of(second, first)};
    std::vector<Interval> removed;
    for (int i = 0; const uint32_t index : {pair.first, pair.second}) {
      for (const Claim& claim : taken_[index]) {
        if (claim.is_left != sides[i] &&
            (may_adjoin || !claim.is_long || (layered && claim.is_finish))) {
          continue;
        }
        removed.push_back(first.SpanOf({lines_[index].At(claim.span.from),
                                        lines_[index].At(claim.span.to)}));
      }
      ++i;
    }
    const Interval span = first.SpanOf(second);
    for (const auto [from, to] : Uncovered(
             {std::max(span.from, 0.0), std::min(span.to, first.length())},
             std::move(removed))) {
      if (to - from < 0.01) continue;
      const Strip face = {first.At(from), first.At(to)};
      const auto middle = [&](Vec2 point) {
        return Lerp(point, second.At(second.Local(point).x), 0.5);
      };
      const Strip strip = {middle(face.from), middle(face.to), pair.distance};
      if (!may_be_wall_(strip)) continue;
      strips.push_back(strip);
      const bool is_finish = pair.distance < kThickestFinish;
      const bool is_long = to - from > pair.distance;
      taken_[pair.first].push_back({{from, to}, sides[0], is_finish, is_long});
      taken_[pair.second].push_back(
          {second.SpanOf(face), sides[1], is_finish, is_long});
    }
  }

  const absl::Span<const Strip> lines_;
  const absl::FunctionRef<bool(const Strip&)> may_be_wall_;
  std::vector<std::vector<Claim>> taken_;
};

}  // namespace

Interval Strip::SpanOf(const Strip& other) const {
  const auto [low, high] =
      std::minmax({Local(other.from).x, Local(other.to).x});
  return {low, high};
}

StripIndex::StripIndex(absl::Span<const Strip> strips) {
  for (size_t i = 0; i < strips.size(); ++i) {
    index_.Insert(Box::Around(strips[i].from, strips[i].to)
                      .Grown(strips[i].thickness / 2),
                  i);
  }
}

bool StripIndex::IsCrowded(absl::Span<const Strip> strips) const {
  size_t allowance = 2'000'000 + 100 * strips.size();
  for (const Strip& strip : strips) {
    allowance -= index_.Count(
        Box::Around(strip.from, strip.to).Grown(kThickestWall), allowance);
    if (allowance == 0) return true;
  }
  return false;
}

std::vector<Strip> Merged(absl::Span<const Strip> strips) {
  const StripIndex index(strips);
  std::vector<uint32_t> order(strips.size());
  std::iota(order.begin(), order.end(), 0);
  // The longest strips have the surest directions.
  std::ranges::stable_sort(order, std::greater(),
                           [&](uint32_t i) { return strips[i].length(); });
  std::vector<bool> used(strips.size());
  std::vector<Strip> merged;
  for (const uint32_t seed : order) {
    if (used[seed]) continue;
    used[seed] = true;
    const Strip& line = strips[seed];
    Interval reach = {0, line.length()};
    for (std::vector<uint32_t> open = {seed}; !open.empty();) {
      const Strip& last = strips[open.back()];
      open.pop_back();
      for (const uint32_t i : index.Near(last.from, last.to, kSameLine)) {
        const Strip& other = strips[i];
        const Interval span = line.SpanOf(other);
        if (used[i] || span.from > reach.to + kSameLine ||
            span.to < reach.from - kSameLine ||
            std::max({std::abs(line.Local(other.from).y),
                      std::abs(line.Local(other.to).y),
                      std::abs(line.thickness - other.thickness)}) >
                kSameLine) {
          continue;
        }
        used[i] = true;
        open.push_back(i);
        reach = {std::min(reach.from, span.from), std::max(reach.to, span.to)};
      }
    }
    merged.push_back({line.At(reach.from), line.At(reach.to), line.thickness});
  }
  return merged;
}

std::vector<Strip> PairFaces(
    absl::Span<const Strip> lines,
    absl::FunctionRef<bool(const Strip&)> may_be_wall) {
  const std::vector<Strip> faces =
      Pairing(Merged(lines), /*layered=*/true, may_be_wall).OuterFaces();
  // The middle of a wall of two leaves may be the gap between them.
  const auto may_be_whole = [&](const Strip& strip) {
    return strip.thickness < kThickestLayer || may_be_wall(strip);
  };
  return Pairing(faces, /*layered=*/false, may_be_whole).strips;
}

}  // namespace lintel::dxf
