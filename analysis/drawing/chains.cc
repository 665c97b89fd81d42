#include "analysis/drawing/chains.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel::drawing {

std::vector<double> StationsOf(RingView points, Vec2 along) {
  std::vector<double> stations;
  for (const Vec2 point : points) stations.push_back(Dot(point, along));
  std::ranges::sort(stations);
  stations.erase(std::unique(stations.begin(), stations.end(),
                             [](double a, double b) { return b - a < 1e-3; }),
                 stations.end());
  return stations;
}

// A figure stands on its line if it fits between the slashes. Otherwise it goes
// beside them, or under the line.
bool Chains::PlaceFigure(Dimension& dimension) {
  const double length = Distance(dimension.from, dimension.to);
  const Vec2 along = Readable(Normalized(dimension.to - dimension.from));
  Text& figure = dimension.figure = {
      .text = notation_.Figure(length),
      .at = Lerp(dimension.from, dimension.to, 0.5) - Left(along) * Paper(0.7),
      .size = 2.2,
      .direction = along};
  if (Paper(figure.Width() + 1) > length) figure.size = 1.8;
  const double spare = (length - Paper(figure.Width())) / 2;
  const double aside = (length + Paper(figure.Width() + 1.6)) / 2;
  const double below = Paper(1.7 + figure.size);
  std::vector<Vec2> shifts = {{aside, 0},     {-aside, 0},     {0, below},
                              {aside, below}, {-aside, below}, {0, -Paper(2)}};
  if (spare > 0) {
    shifts = {{0, 0}, {spare / 2, 0}, {-spare / 2, 0}, {0, below}};
  }
  for (Vec2& shift : shifts) shift = Turned(shift, along);
  return labels_.Place({&figure, 1}, shifts);
}

void Chains::Add(RingView points, Vec2 out, double offset, double witness) {
  const Vec2 along = Left(out);
  const std::vector<double> stations = StationsOf(points, along);
  std::vector<Dimension> chain;
  for (size_t i = 1; i < stations.size(); ++i) {
    chain.push_back({out * offset + along * stations[i - 1],
                     out * offset + along * stations[i], out * -witness});
    for (const Path& path : chain.back().Paths(Paper(1))) labels_.Avoid(path);
  }
  // Long gaps keep their figures in the middle, and those of short gaps are
  // placed round them.
  std::ranges::stable_sort(chain, std::greater(), [](const Dimension& each) {
    return std::round(1e3 * Distance(each.from, each.to));
  });
  Symbol symbol = {"dimension"};
  for (Dimension& dimension : chain) {
    if (PlaceFigure(dimension)) {
      symbol.marks.emplace_back(std::move(dimension));
    } else {
      ++drawing_.crowded_out;
    }
  }
  if (!symbol.marks.empty()) drawing_.symbols.push_back(std::move(symbol));
}

void Chains::AddRadius(Vec2 point, Vec2 inward, double radius) {
  const Vec2 step = inward * Paper(1);
  const Vec2 along = Readable(inward);
  Text text = {.text = "R " + notation_.Figure(radius), .direction = along};
  const double reach = text.Width() + 6;
  text.at = point + step * (reach / 2 + 2) - Left(along) * Paper(0.7);
  if (!labels_.PlaceNear(text)) {
    ++drawing_.crowded_out;
    return;
  }
  const Path leader = Path::Line({point, point + step * reach}, {.width = 0.1});
  labels_.Avoid(leader);
  drawing_.Add("dimension").marks = {
      leader,
      Path::Of({{point, point + step * 2 + Left(step) * 0.4,
                 point + step * 2 - Left(step) * 0.4}},
               {.fill = "#222", .width = 0.1}),
      text};
}

}  // namespace lintel::drawing
