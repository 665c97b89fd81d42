#include "formats/dxf/linework.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "kernel/geometry/transform.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel::dxf {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr int kMostEntities = 2'000'000;
constexpr int kDeepest = 32;

Vec2 Bearing(double radians) { return {std::cos(radians), std::sin(radians)}; }
double RadiansOf(double degrees) { return degrees * kHalfTurn / 180; }

// Removes the codes that format an MTEXT, such as "\P" and "{\fArial;".
std::string WithoutFormatting(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' || text[i] == '}') continue;
    if (text[i] != '\\' || i + 1 == text.size()) {
      plain += text[i];
    } else if (const char code = text[++i]; code == 'P' || code == '~') {
      plain += code == 'P' ? '\n' : ' ';
    } else if (absl::StrContains("\\{}", code)) {
      plain += code;
    } else if (!absl::StrContains("LlOoKk", code)) {
      i = std::min(text.find(';', i), text.size());
    }
  }
  return plain;
}

struct Vertex {
  Vec2 at;
  // The tangent of a quarter of the turn to the next vertex, counter-clockwise.
  double bulge = 0;
  double width = 0;
};

// Where an entity goes: its placement in the model space, and its layer.
struct Target {
  Vec2 Apply(Vec2 point) const {
    return InPlan(placement.Apply(AtHeight(point, 0)));
  }
  double scale() const { return std::sqrt(std::abs(DeterminantOf(placement))); }

  void AddLine(Vec2 from, Vec2 to, double bulge = 0, double width = 0) const {
    const Vec2 middle = Lerp(from, to, 0.5) - Left(to - from) * (bulge / 2);
    if (std::abs(bulge) > 1 + 1e-9 && std::abs(bulge) < 1e6) {
      const double half = std::tan(std::atan(bulge) / 2);
      AddLine(from, middle, half, width);
      return AddLine(middle, to, half, width);
    }
    const Curve curve = {Apply(from), Apply(middle), Apply(to),
                         std::abs(width) * scale()};
    const double extent = Length(curve.from) + Length(curve.middle) +
                          Length(curve.to) + curve.width;
    if (extent < 1e13 && curve.from != curve.to) layer.curves.push_back(curve);
  }

  void AddArc(Vec2 centre, double radius, double start, double sweep) const {
    for (const double half : {0, 1}) {
      const bool is_split = sweep > kHalfTurn;
      if (half > 0 && !is_split) break;
      const double part = is_split ? sweep / 2 : sweep;
      AddLine(centre + Bearing(start + half * part) * radius,
              centre + Bearing(start + (half + 1) * part) * radius,
              std::tan(part / 4));
    }
  }

  void AddPolyline(absl::Span<const Vertex> vertices, bool closed) const {
    for (size_t i = 0; i + (closed ? 0 : 1) < vertices.size(); ++i) {
      AddLine(vertices[i].at, vertices[(i + 1) % vertices.size()].at,
              vertices[i].bulge, vertices[i].width);
    }
  }

  Matrix placement;
  Layer& layer;
};

bool HasFlag(const Record& record, int flag) {
  return (static_cast<int>(
              std::fmod(std::fmin(std::abs(record.Number(70)), 1e9), 65536)) &
          flag) != 0;
}

std::vector<Vertex> VerticesOf(const Record& polyline) {
  std::vector<Vertex> vertices;
  const double width = polyline.Number(43);
  for (const Tag& tag : polyline.tags) {
    if (tag.code == 10) vertices.push_back({{tag.number, 0}, 0, width});
    if (vertices.empty()) continue;
    if (tag.code == 20) vertices.back().at.y = tag.number;
    if (tag.code == 40 && tag.number > 0) vertices.back().width = tag.number;
    if (tag.code == 42) vertices.back().bulge = tag.number;
  }
  return vertices;
}

class Expander {
 public:
  explicit Expander(const Records& records) : records_(records) {
    const Record* start = nullptr;
    for (const Record& record : records.Section("BLOCKS")) {
      if (record.type == "BLOCK") start = &record;
      if (record.type != "ENDBLK" || start == nullptr) continue;
      blocks_[absl::AsciiStrToUpper(start->Text(2))] = {
          start, static_cast<size_t>(&record - start)};
    }
  }

  // An entity of a block that is on the layer "0" takes the layer `inherited`.
  absl::Status Add(absl::Span<const Record> entities, const Matrix& placement,
                   std::string_view inherited, int depth) {
    if (depth > kDeepest) {
      return absl::InvalidArgumentError(
          "the DXF file's blocks hold themselves, or are over 32 deep");
    }
    for (; !entities.empty(); entities.remove_prefix(1)) {
      const Record& entity = entities.front();
      // A long polyline or text costs as much as many short ones.
      const size_t extra = entity.tags.size() / 16 + entity.Text(1).size() / 64;
      RETURN_IF_ERROR(Count(1 + extra));
      const bool is_on_paper = entity.Number(67) == 1;
      if (is_on_paper || entity.type == "VERTEX" || entity.type == "SEQEND") {
        continue;
      }
      std::string_view layer = entity.Text(8);
      if (layer.empty() || layer == "0") layer = inherited;
      // Most entities have their own axes, which are mirrored if they face
      // down.
      Matrix own = placement;
      if (entity.Number(230, 1) < 0 && entity.type != "LINE" &&
          entity.type != "MTEXT") {
        own.axes[0] = own.axes[0] * -1;
      }
      if (entity.type == "INSERT") {
        RETURN_IF_ERROR(Insert(entity, own, layer, depth));
      } else {
        DrawWithLoop(entities, {own, layers_[layer]});
      }
    }
    return absl::OkStatus();
  }

  Layers Finish() && {
    constexpr int kFrozen = 1;
    for (const Record& record : records_.Section("TABLES")) {
      const auto layer = layers_.find(record.Text(2));
      if (record.type != "LAYER" || layer == layers_.end()) continue;
      // A layer that is switched off has a negative colour.
      layer->second.is_hidden =
          HasFlag(record, kFrozen) || record.Number(62) < 0;
    }
    Layers layers;
    for (auto& [name, layer] : layers_) {
      layers[records_.Decoded(name)] = std::move(layer);
    }
    return layers;
  }

 private:
  absl::Status Count(double entities) {
    if (Work::Halted()) return absl::CancelledError();
    count_ += entities;
    if (count_ <= kMostEntities) return absl::OkStatus();
    return absl::OutOfRangeError(
        "a DXF file may have at most 2 million entities, with those of its "
        "blocks");
  }

  absl::Status Insert(const Record& insert, const Matrix& placement,
                      std::string_view layer, int depth) {
    const auto block = blocks_.find(absl::AsciiStrToUpper(insert.Text(2)));
    if (block == blocks_.end()) {
      ++layers_[layer].others["INSERT of a missing block"];
      return absl::OkStatus();
    }
    const double columns = std::fmax(insert.Number(70), 1);
    const double rows = std::fmax(insert.Number(71), 1);
    RETURN_IF_ERROR(Count(columns * rows));
    const Vec2 along = Bearing(RadiansOf(insert.Number(50)));
    const Matrix to_base = {.origin =
                                AtHeight(-block->second.front().Point(10), 0)};
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Vec2 at = insert.Point(10) + Turned({column * insert.Number(44),
                                                   row * insert.Number(45)},
                                                  along);
        const Matrix copy = {
            {AtHeight(along * insert.Number(41, 1), 0), Vec3{0, 1, 0},
             AtHeight(Left(along) * insert.Number(42, 1), 0)},
            AtHeight(at, 0)};
        RETURN_IF_ERROR(Add(block->second.subspan(1),
                            placement * copy * to_base, layer, depth + 1));
      }
    }
    return absl::OkStatus();
  }

  // Draws the first of `entities`, and notes it if it is a loop.
  void DrawWithLoop(absl::Span<const Record> entities,
                    const Target& target) const {
    const std::vector<Curve>& curves = target.layer.curves;
    const size_t first = curves.size();
    Draw(entities, target);
    if (curves.size() < first + 2 ||
        Distance(curves[first].from, curves.back().to) >
            1e-6 * Distance(curves[first].from, curves[first].to)) {
      return;
    }
    target.layer.loops.emplace_back(first, curves.size() - first);
  }

  // The vertices of a POLYLINE follow it.
  void Draw(absl::Span<const Record> entities, const Target& target) const {
    constexpr int kClosed = 1;
    constexpr int kMesh = 16 | 64;
    const Record& entity = entities.front();
    const std::string_view type = entity.type;
    if (type == "LINE") {
      target.AddLine(entity.Point(10), entity.Point(11));
    } else if (type == "LWPOLYLINE") {
      target.AddPolyline(VerticesOf(entity), HasFlag(entity, kClosed));
    } else if (type == "POLYLINE" && !HasFlag(entity, kMesh)) {
      std::vector<Vertex> vertices;
      for (size_t i = 1; i < entities.size() && entities[i].type == "VERTEX";
           ++i) {
        vertices.push_back({entities[i].Point(10), entities[i].Number(42),
                            entities[i].Number(40, entity.Number(40))});
      }
      target.AddPolyline(vertices, HasFlag(entity, kClosed));
    } else if (type == "ARC" || type == "CIRCLE") {
      const double sweep =
          std::fmod(entity.Number(51) - entity.Number(50), 360);
      target.AddArc(entity.Point(10), entity.Number(40),
                    RadiansOf(entity.Number(50)),
                    RadiansOf(sweep > 0 ? sweep : sweep + 360));
    } else if (type == "TEXT" || type == "MTEXT" || type == "ATTRIB") {
      AddCaption(entity, target);
    } else if (type != "ATTDEF") {
      ++target.layer.others[records_.Decoded(type.substr(0, 32))];
    }
  }

  void AddCaption(const Record& entity, const Target& target) const {
    const bool is_formatted = entity.type == "MTEXT";
    const std::string text = records_.Decoded(entity.Text(1).substr(0, 1000));
    const bool is_aligned = !is_formatted && entity.Number(72) != 0;
    target.layer.captions.push_back(
        {is_formatted
             ? WithoutFormatting(text)
             : absl::StrReplaceAll(
                   text, {{"%%%", "%"}, {"^ ", "^"}, {"%%u", ""}, {"%%U", ""}}),
         target.Apply(entity.Point(is_aligned ? 11 : 10)),
         entity.Number(40) * target.scale()});
  }

  const Records& records_;
  // Each block's BLOCK record and its entities, by its name in capitals.
  absl::flat_hash_map<std::string, absl::Span<const Record>> blocks_;
  std::map<std::string_view, Layer> layers_;
  double count_ = 0;
};

}  // namespace

Ring Curve::Points() const {
  constexpr double kStep = kHalfTurn / 24;
  const double chord = Distance(from, to);
  const double sagitta = Sagitta();
  if (std::abs(sagitta) < 1e-4 * chord) return {from, to};
  const double radius = (chord * chord / 4 + sagitta * sagitta) / (2 * sagitta);
  const Vec2 centre =
      Lerp(from, to, 0.5) + Left(Normalized(to - from)) * (radius - sagitta);
  const double start = AngleOf((sagitta > 0 ? from : to) - centre);
  const double end = start + 4 * std::atan(2 * std::abs(sagitta) / chord);
  Ring points = {sagitta > 0 ? from : to};
  for (int i = std::ceil(start / kStep + 0.05); i < end / kStep - 0.05; ++i) {
    points.push_back(centre + Bearing(i * kStep) * std::abs(radius));
  }
  points.push_back(sagitta > 0 ? to : from);
  if (sagitta < 0) std::ranges::reverse(points);
  return points;
}

std::vector<Ring> Layer::Loops() const {
  std::vector<Ring> rings;
  for (const auto& [first, count] : loops) {
    Ring& ring = rings.emplace_back();
    for (const Curve& curve : absl::MakeSpan(curves).subspan(first, count)) {
      const Ring points = curve.Points();
      ring.insert(ring.end(), points.begin(), points.end() - 1);
    }
  }
  return rings;
}

absl::StatusOr<Layers> LayersOf(const Records& records) {
  Expander expander(records);
  RETURN_IF_ERROR(expander.Add(records.Section("ENTITIES"), {}, "0", 0));
  return std::move(expander).Finish();
}

}  // namespace lintel::dxf
