#include "analysis/picture/render.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "analysis/color.h"
#include "analysis/picture/light.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel::picture {
namespace {

constexpr int64_t kLongestSide = 4096;
constexpr int64_t kMostSamples = 256;
// The most pixels times samples, which bounds the time.
constexpr int64_t kMostWork = int64_t{1} << 29;
constexpr size_t kMostTriangles = 20'000'000;
// The picture is made in bands of this many rows, which bounds the memory.
constexpr int kBandRows = 240;
// Each pass smooths one light, with neighbours that are a stride away.
constexpr std::pair<Vec3 Sample::*, int> kPasses[] = {{&Sample::sun, 1},
                                                      {&Sample::ambient, 1},
                                                      {&Sample::ambient, 2},
                                                      {&Sample::ambient, 3},
                                                      {&Sample::ambient, 5}};
// How many rows beyond a band those passes reach.
constexpr int kApron = 11;

struct Settings {
  int width;
  int height;
  int samples;
};

absl::StatusOr<Settings> SettingsOf(const v1::ExportOptions& options) {
  int64_t width = options.width();
  int64_t height = options.height();
  if (width == 0) width = height == 0 ? 1280 : height * 16 / 9;
  if (height == 0) height = std::max<int64_t>(width * 9 / 16, 1);
  const int64_t samples = options.samples() == 0 ? 16 : options.samples();
  if (std::max(width, height) > kLongestSide) {
    return absl::InvalidArgumentError(
        "a picture's width and height may each be at most 4096");
  }
  if (samples > kMostSamples || width * height * samples > kMostWork) {
    return absl::InvalidArgumentError(
        absl::StrCat("at this size, samples may be at most ",
                     std::min(kMostSamples, kMostWork / (width * height))));
  }
  if (options.views_size() > 1) {
    return absl::InvalidArgumentError("a picture has only one view");
  }
  return Settings{static_cast<int>(width), static_cast<int>(height),
                  static_cast<int>(samples)};
}

// Returns the chances of a pixel's sample `index` of `count`. Each steps by an
// irrational amount from sample to sample and from pixel to pixel, so that
// errors cancel. The sun is sampled from its rim inward, so that the first few
// samples find the edge of a shadow.
Chance ChanceOf(int x, int y, int index, int count) {
  const auto step = [&](double by_x, double by_y, double by_index,
                        double start = 0) {
    const double sum = start + by_x * x + by_y * y + by_index * index;
    return sum - static_cast<int>(sum);
  };
  return {{step(0, 0, 0.7548776662, 0.5), step(0, 0, 0.5698402910, 0.5)},
          {1 - (index + 0.5) / count,
           step(0.7548776662, 0.5698402910, 0.3819660113)},
          {step(0.7548776662, 0.5698402910, 0.8191725134),
           step(0.4142135624, 0.2360679775, 0.6710436067)},
          step(0.3027756377, 0.7320508076, 0.5497004779)};
}

class Film {
 public:
  Film(const Daylight& light, const Camera& camera, Settings settings)
      : light_(light), camera_(camera), settings_(settings) {
    for (size_t i = 0; i < bytes_.size(); ++i) {
      const float root = 1.0F * i / (bytes_.size() - 1);
      bytes_[i] = std::lround(255 * Srgb({root * root})[0]);
    }
    exposure_ = Meter();
  }

  // Fills the rows from `first` up to `end`.
  void Expose(int first, int end, Pixels& pixels) const {
    const int top = std::max(first - kApron, 0);
    const int rows = std::min(end + kApron, settings_.height) - top;
    const int width = settings_.width;
    std::vector<Sample> band(static_cast<size_t>(rows) * width);
    ForEachPixel(0, rows, [&](int x, int y) {
      band[y * width + x] = Gather(x, top + y);
    });
    std::vector<Vec3> smooth(band.size());
    for (const auto& [light, stride] : kPasses) {
      ForEachPixel(0, rows, [&](int x, int y) {
        smooth[y * width + x] = Smoothed(band, light, x, y, stride);
      });
      ForEachPixel(0, rows, [&](int x, int y) {
        band[y * width + x].*light = smooth[y * width + x];
      });
    }
    ForEachPixel(first, end, [&](int x, int y) {
      const Sample& sample = band[(y - top) * width + x];
      Develop(sample.direct + Scaled(sample.albedo,
                                     sample.sun + sample.ambient * exposure_),
              &pixels.bytes[size_t{4} * (y * width + x)]);
    });
  }

 private:
  template <typename Visit>
  void ForEachPixel(int first, int end, Visit visit) const {
    const Work::Bounds& bounds = Work::bounds();
    tbb::parallel_for(first, end, [&](int y) {
      const Work work(bounds);
      for (int x = 0; x < settings_.width && (x % 64 > 0 || !Work::Halted());
           ++x) {
        visit(x, y);
      }
    });
  }

  Sample Trace(int x, int y, int index) const {
    const Chance chance = ChanceOf(x, y, index, settings_.samples);
    const auto [dx, dy] = chance.in_pixel;
    return light_.Trace(camera_.RayAt({(x + dx) / settings_.width,
                                       (y + dy) / settings_.height}),
                        1.0 / settings_.width, chance);
  }

  // Returns by how much to brighten the ambient light, as an eye does indoors.
  double Meter() const {
    constexpr int kGrid = 24;
    double sum = 0;
    for (int i = 0; i < kGrid * kGrid; ++i) {
      const Vec2 point =
          Vec2{i % kGrid + 0.5, std::floor(1.0 * i / kGrid) + 0.5} / kGrid;
      const Sample sample = light_.Trace(camera_.RayAt(point), 1.0 / kGrid,
                                         ChanceOf(0, 0, i, kGrid * kGrid));
      const bool is_outdoors = sample.normal == Vec3() || sample.sun.y > 0.3;
      sum += is_outdoors ? 1 : sample.ambient.y;
    }
    return std::clamp(0.7 * kGrid * kGrid / sum, 1.0, 2.2);
  }

  // Returns the mean of a pixel's samples. A quarter of them will do if they
  // agree, as they do away from edges and from the borders of shadows.
  Sample Gather(int x, int y) const {
    const int few =
        std::min(settings_.samples, std::max(settings_.samples / 4, 4));
    const Sample first = Trace(x, y, 0);
    // The lights are weighted by the albedo that they fall on.
    Sample sum = {.point = first.point};
    bool agree = true;
    int count = 0;
    for (; count < (agree ? few : settings_.samples); ++count) {
      const Sample next = count == 0 ? first : Trace(x, y, count);
      const auto is_near = [&](Vec3 Sample::* field) {
        const Vec3 change = next.*field - first.*field;
        return Dot(change, change) < 0.005;
      };
      agree = agree && is_near(&Sample::direct) && is_near(&Sample::albedo) &&
              is_near(&Sample::sun) && is_near(&Sample::normal);
      sum = {sum.direct + next.direct,
             sum.albedo + next.albedo,
             sum.sun + Scaled(next.sun, next.albedo),
             sum.ambient + Scaled(next.ambient, next.albedo),
             sum.point,
             sum.normal + next.normal};
    }
    const auto inverse = [](double weight) {
      return 1 / std::max(weight, 1e-9);
    };
    const Vec3 unweigh = {inverse(sum.albedo.x), inverse(sum.albedo.y),
                          inverse(sum.albedo.z)};
    return {sum.direct * (1.0 / count),
            sum.albedo * (1.0 / count),
            Scaled(sum.sun, unweigh),
            Scaled(sum.ambient, unweigh),
            sum.point,
            sum.normal * (1.0 / count)};
  }

  // Returns the mean light of the pixel and those of its neighbours that lie
  // on the same surface.
  Vec3 Smoothed(absl::Span<const Sample> band, Vec3 Sample::* light, int x,
                int y, int stride) const {
    const int width = settings_.width;
    const Sample& own = band[y * width + x];
    if (own.normal == Vec3()) return own.*light;
    const double slack =
        1.5 * camera_.WidthAt(Length(own.point - camera_.frame.origin)) / width;
    Vec3 sum;
    double weight = 0;
    for (const int row : {y - stride, y, y + stride}) {
      for (const int column : {x - stride, x, x + stride}) {
        if (row < 0 || column < 0 || column >= width ||
            row * width >= std::ssize(band)) {
          continue;
        }
        const Sample& other = band[row * width + column];
        const Vec3 turn = other.normal - own.normal;
        if (Dot(turn, turn) > 0.15 ||
            std::abs(Dot(own.normal, other.point - own.point)) > slack) {
          continue;
        }
        const double share = (row == y ? 1.3 : 1) * (column == x ? 1.3 : 1);
        sum = sum + other.*light * share;
        weight += share;
      }
    }
    return weight > 0 ? sum * (1 / weight) : own.*light;
  }

  // Bright light eases toward white, and is not clipped.
  void Develop(const Vec3& light, uint8_t* pixel) const {
    constexpr double kKnee = 0.6;
    for (double value : {light.x, light.y, light.z}) {
      if (value > kKnee) {
        value = 1 - (1 - kKnee) * (1 - kKnee) / (value + 1 - 2 * kKnee);
      }
      *pixel++ =
          bytes_[value > 0 ? std::lround(std::sqrt(value) * (bytes_.size() - 1))
                           : 0];
    }
    *pixel = 255;
  }

  const Daylight& light_;
  const Camera& camera_;
  const Settings settings_;
  double exposure_;
  // The sRGB byte of each amount of light, by its square root.
  std::array<uint8_t, 1024> bytes_;
};

}  // namespace

absl::StatusOr<Pixels> Render(const Model& model,
                              const v1::ExportOptions& options,
                              Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const Settings settings, SettingsOf(options));
  const auto [width, height, samples] = settings;
  const std::deque<PlacedNode> nodes = PlaceVisible(model);
  ASSIGN_OR_RETURN(
      const Shot shot,
      Shot::Of(model, nodes,
               options.views().empty() ? "south-east" : options.views(0),
               1.0 * width / height));
  size_t triangles = 0;
  for (const Prop& prop : shot.props) {
    triangles += prop.part.mesh().indices.size() / 3;
  }
  if (triangles > kMostTriangles) {
    return absl::OutOfRangeError(
        "a picture may show at most 20 million triangles; choose fewer levels, "
        "or omit items");
  }
  if (triangles == 0) {
    warnings.push_back({"nothing-to-plan",
                        {},
                        "the picture is empty: there is nothing to show"});
  }
  Finishes finishes(model.engine->library, warnings);
  const Stage stage(model, shot, finishes);
  const Daylight light(stage, shot);
  const Film film(light, shot.camera, settings);
  Pixels pixels = {width, height,
                   std::vector<uint8_t>(size_t{4} * width * height)};
  for (int row = 0; row < height && !Work::Halted(); row += kBandRows) {
    film.Expose(row, std::min(row + kBandRows, height), pixels);
  }
  if (Work::Halted()) return absl::CancelledError();
  return pixels;
}

}  // namespace lintel::picture
