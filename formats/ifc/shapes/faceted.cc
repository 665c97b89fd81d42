#include "formats/ifc/shapes/faceted.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {
namespace {

uint64_t KeyOfEdge(uint32_t from, uint32_t to) {
  return uint64_t{from} << 32 | to;
}

// Spreads the bits of a key, so that sums of keys are equal only by design.
uint64_t Scrambled(uint64_t key) {
  key = (key ^ key >> 31) * 0x9E3779B97F4A7C15;
  key = (key ^ key >> 29) * 0xD6E8FEB86659FD93;
  return key ^ key >> 32;
}

double SignedVolume(const Faceted& shell) {
  double sum = 0;
  for (const Triangle& triangle : shell.triangles) {
    const auto [a, b, c] = shell.CornersOf(triangle);
    sum += Dot(a - shell.points.front(), Cross(b - a, c - a));
  }
  return sum / 6;
}

// Turns triangles so that each agrees with its neighbours.
void MakeConsistent(std::vector<Triangle>& triangles) {
  absl::flat_hash_map<uint64_t, absl::InlinedVector<uint32_t, 2>> users;
  const auto key_of = [](const Triangle& t, int k) {
    const auto [low, high] = std::minmax(t[k], t[(k + 1) % 3]);
    return KeyOfEdge(low, high);
  };
  for (uint32_t i = 0; i < triangles.size(); ++i) {
    for (int k = 0; k < 3; ++k) users[key_of(triangles[i], k)].push_back(i);
  }
  std::vector<bool> reached(triangles.size());
  std::vector<uint32_t> pending;
  for (uint32_t seed = 0; seed < triangles.size(); ++seed) {
    if (!reached[seed]) pending = {seed};
    reached[seed] = true;
    while (!pending.empty()) {
      const Triangle own = triangles[pending.back()];
      pending.pop_back();
      for (int k = 0; k < 3; ++k) {
        const auto& pair = users[key_of(own, k)];
        if (pair.size() != 2) continue;
        const uint32_t other = reached[pair[0]] ? pair[1] : pair[0];
        if (reached[other]) continue;
        Triangle& next = triangles[other];
        const auto place = std::ranges::find(next, own[k]) - next.begin();
        if (next[(place + 1) % 3] == own[(k + 1) % 3]) {
          std::swap(next[1], next[2]);
        }
        reached[other] = true;
        pending.push_back(other);
      }
    }
  }
}

Vec3 AreaOfLoop(const Loop& loop, const std::vector<Vec3>& points) {
  Vec3 twice;
  for (size_t i = 2; i < loop.size(); ++i) {
    twice = twice + Cross(points[loop[i - 1]] - points[loop[0]],
                          points[loop[i]] - points[loop[0]]);
  }
  return twice * 0.5;
}

}  // namespace

Paint Paint::OfColour(const Vec3& rgb, double opacity) {
  const auto scaled = [](double share, int most) {
    return static_cast<uint32_t>(
        std::lround(std::clamp(share, 0.0, 1.0) * most));
  };
  return {kColour | scaled(opacity, 100) << 24 | scaled(rgb.x, 255) << 16 |
          scaled(rgb.y, 255) << 8 | scaled(rgb.z, 255)};
}

Box3 Faceted::Bounds() const {
  Box3 bounds;
  for (const Vec3& point : points) bounds.Add(point);
  return bounds;
}

bool Faceted::IsClosed() const {
  uint64_t balance = 0;
  for (const auto [a, b, c] : triangles) {
    for (const auto [from, to] : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) {
      balance +=
          Scrambled(KeyOfEdge(from, to)) - Scrambled(KeyOfEdge(to, from));
    }
  }
  return balance == 0;
}

void Faceted::Transform(const Matrix& matrix) {
  for (Vec3& point : points) point = matrix.Apply(point);
  if (DeterminantOf(matrix) < 0) Reverse();
}

void Faceted::Reverse() {
  for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
}

void Faceted::Append(const Faceted& other) {
  const uint32_t first = points.size();
  points.insert(points.end(), other.points.begin(), other.points.end());
  paints.insert(paints.end(), other.paints.begin(), other.paints.end());
  for (const auto [a, b, c] : other.triangles) {
    triangles.push_back({first + a, first + b, first + c});
  }
}

void Faceted::PaintBare(Paint paint) {
  std::ranges::replace(paints, Paint{}, paint);
}

uint32_t FacetedBuilder::Add(const Vec3& point) {
  const auto cell = [](double metres) { return std::rint(metres * 1e6) + 0.0; };
  const auto [entry, added] = indices_.try_emplace(
      {cell(point.x), cell(point.y), cell(point.z)}, shell_.points.size());
  if (added) shell_.points.push_back(point);
  return entry->second;
}

void FacetedBuilder::AddTriangle(const Triangle& triangle, Paint paint) {
  const auto [a, b, c] = triangle;
  if (a == b || b == c || c == a) return;
  shell_.triangles.push_back(triangle);
  shell_.paints.push_back(paint);
}

void FacetedBuilder::AddFace(absl::Span<Loop> loops, Paint paint) {
  if (loops.size() == 1 && loops[0].size() == 3) {
    return AddTriangle({loops[0][0], loops[0][1], loops[0][2]}, paint);
  }
  const auto area_of = [&](const Loop& loop) {
    return AreaOfLoop(loop, shell_.points);
  };
  const Loop* const outline = std::ranges::max_element(
      loops, {}, [&](const Loop& loop) { return Length(area_of(loop)); });
  if (loops.empty() || outline->empty()) return;
  const Matrix frame = FrameAlong(Normalized(area_of(*outline)), {1, 0, 0});
  corners_.clear();
  for (Loop& loop : loops) {
    if (&loop != outline && Dot(area_of(loop), frame.axes[2]) > 0) {
      std::ranges::reverse(loop);
    }
    corners_.insert(corners_.end(), loop.begin(), loop.end());
  }
  std::ranges::sort(corners_);
  corners_.erase(std::ranges::unique(corners_).begin(), corners_.end());
  plan_.clear();
  for (const uint32_t corner : corners_) {
    const Vec3 offset = shell_.points[corner] - shell_.points[corners_.front()];
    plan_.push_back({Dot(offset, frame.axes[0]), Dot(offset, frame.axes[1])});
  }
  const auto place_of = [&](uint32_t point) -> uint32_t {
    return std::ranges::lower_bound(corners_, point) - corners_.begin();
  };
  edges_.clear();
  for (const Loop& loop : loops) {
    for (size_t i = 0; i < loop.size(); ++i) {
      const uint32_t next = loop[(i + 1) % loop.size()];
      if (next != loop[i]) {
        edges_.push_back({place_of(loop[i]), place_of(next)});
      }
    }
  }
  Triangulate(plan_, edges_, tiles_);
  for (const auto [a, b, c] : tiles_) {
    AddTriangle({corners_[a], corners_[b], corners_[c]}, paint);
  }
}

Faceted FacetedBuilder::Build() && {
  if (!shell_.IsClosed()) {
    std::vector<Triangle> given = shell_.triangles;
    MakeConsistent(shell_.triangles);
    if (!shell_.IsClosed()) {
      shell_.triangles = std::move(given);
      return std::move(shell_);
    }
  }
  if (SignedVolume(shell_) < 0) shell_.Reverse();
  return std::move(shell_);
}

}  // namespace lintel::ifc
