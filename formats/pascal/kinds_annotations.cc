// Maps grid lines, dimensions, measurements and guides.

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "formats/pascal/kinds.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using v1::Dimension;
using v1::MeasuredPoint;
using v1::Measurement;
using Points = google::protobuf::RepeatedPtrField<MeasuredPoint>;

// The editor's names for the features of a wall, in the order of Lintel's.
constexpr std::string_view kWallFeatures[] = {
    "wall:start", "wall:end", "wall:centerline", "wall:face:left",
    "wall:face:right"};

// Reads an anchor, which is a point, or a feature of a node with a point to
// fall back on. Only that point is read if Lintel does not have the feature.
MeasuredPoint ReadAnchor(Json anchor) {
  MeasuredPoint point;
  const std::optional<Vec3> position = anchor.is_object()
                                           ? AsTriple(anchor["fallback"])
                                           : AsTriple(Json(anchor));
  *point.mutable_position() = VectorOf(position.value_or(Vec3()));
  const auto reference = anchor["reference"];
  const std::string_view name = TextOf(reference["featureId"]);
  const auto* const feature = std::ranges::find(kWallFeatures, name);
  int corner = 0;
  if (feature != std::end(kWallFeatures)) {
    point.set_feature(
        static_cast<MeasuredPoint::Feature>(1 + (feature - kWallFeatures)));
    if (const auto along = NumberOf(reference["parameters"]["t"])) {
      point.set_along(std::clamp(*along, 0.0, 1.0));
    }
  } else if (const size_t at = name.find(":vertex:");
             at != std::string_view::npos && !name.starts_with("site") &&
             absl::SimpleAtoi(name.substr(at + 8), &corner) && corner >= 0) {
    point.set_feature(MeasuredPoint::FEATURE_CORNER);
    point.set_corner(corner);
  }
  if (point.has_feature()) point.set_node(TextOf(reference["nodeId"]));
  return point;
}

// The list stays among the imported fields, for what Lintel does not read of
// it.
void ReadAnchors(const Fields& fields, std::string_view key, Points& points) {
  simdjson::dom::array anchors;
  if (fields[key].get(anchors) != simdjson::SUCCESS) return;
  for (const Json anchor : anchors) *points.Add() = ReadAnchor(anchor);
}

// An id begins with the type of its node, which a corner's name does too.
void WriteAnchor(const MeasuredPoint& point, boost::json::value& anchor) {
  const boost::json::value position = ListOf(point.position());
  if (point.node().empty()) {
    const auto* const fallback =
        anchor.is_object() ? anchor.get_object().if_contains("fallback")
                           : nullptr;
    const auto equal = [](const auto& a, const auto& b) {
      return a.is_number() && a.template to_number<double>() == b.get_double();
    };
    if (fallback == nullptr || !fallback->is_array() ||
        !std::ranges::equal(fallback->get_array(), position.get_array(),
                            equal)) {
      anchor = position;
    }
    return;
  }
  Object& json =
      anchor.is_object() ? anchor.get_object() : anchor.emplace_object();
  json["kind"] = "feature";
  json["fallback"] = position;
  Object& reference = ObjectIn(json, "reference");
  reference["nodeId"] = point.node();
  if (point.feature() == MeasuredPoint::FEATURE_CORNER) {
    reference["featureId"] =
        absl::StrCat(point.node().substr(0, point.node().find('_')),
                     ":vertex:", point.corner());
    return;
  }
  reference["featureId"] =
      kWallFeatures[point.feature() > 0 ? point.feature() - 1 : 2];
  if (point.has_along()) ObjectIn(reference, "parameters")["t"] = point.along();
}

void WriteAnchors(const Points& points, int count, std::string_view key,
                  Object& json) {
  for (int i = 0; boost::json::value& anchor :
                  ListIn(json, key, std::min(count, points.size()))) {
    WriteAnchor(points[i++], anchor);
  }
}

// Unless "datumPolicy" asks for faces, the editor measures walls by their
// centrelines.
void ReadDimension(Fields& fields, Dimension& dimension) {
  ReadAnchors(fields, "anchors", *dimension.mutable_points());
  if (dimension.points().empty()) {
    dimension.add_points();
    dimension.add_points()->mutable_position()->set_x(fields.Metres(1));
  }
  dimension.mutable_origin()->set_z(fields.Metres(0.6));
  fields.Object("baseline", [&](Fields& line) {
    if (const auto origin = line.Point("origin")) {
      *dimension.mutable_origin() = *origin;
    }
    if (const auto along = line.Point("direction")) {
      *dimension.mutable_direction() = *along;
    }
  });
  if (TextOf(fields["datumPolicy"]).ends_with("-face")) return;
  for (MeasuredPoint& point : *dimension.mutable_points()) {
    if (point.feature() == MeasuredPoint::FEATURE_FRONT ||
        point.feature() == MeasuredPoint::FEATURE_BACK) {
      point.set_feature(MeasuredPoint::FEATURE_CENTRELINE);
    }
  }
}

void WriteDimension(const Dimension& dimension, Object& json) {
  WriteAnchors(dimension.points(), dimension.points_size(), "anchors", json);
  Object& line = ObjectIn(json, "baseline");
  line["origin"] = ListOf(dimension.origin());
  if (Length(ToVec2(dimension.direction())) > 1e-6) {
    line["direction"] = ListOf(dimension.direction());
  }
  if (absl::StripAsciiWhitespace(dimension.text()).empty()) {
    json.erase("textOverride");
  }
  for (const MeasuredPoint& point : dimension.points()) {
    if (point.feature() == MeasuredPoint::FEATURE_FRONT ||
        point.feature() == MeasuredPoint::FEATURE_BACK) {
      if (!TextIn(json, "datumPolicy").ends_with("-face")) {
        json["datumPolicy"] = "wall-face";
      }
    }
  }
}

// True if the editor accepts the measurement's points for its type. A polygon
// must be flat and have an area, and a volume a thickness.
bool IsMeasurable(const Measurement& measurement) {
  const Points& points = measurement.points();
  if (measurement.type() <= Measurement::TYPE_DISTANCE) return true;
  if (points.size() < 3 || measurement.type() == Measurement::TYPE_ANGLE) {
    return points.size() >= 3;
  }
  const auto at = [&](int i) {
    return ToVec3(points[i].position()) - ToVec3(points[0].position());
  };
  Vec3 area;
  for (int i = 2; i < points.size(); ++i) area = area + Cross(at(i - 1), at(i));
  const Vec3 normal = Normalized(area);
  for (int i = 1; i < points.size(); ++i) {
    if (std::abs(Dot(normal, at(i))) > 0.009) return false;
  }
  return Length(area) > 1e-8 &&
         (measurement.type() != Measurement::TYPE_VOLUME ||
          std::abs(Dot(normal, ToVec3(measurement.extrusion()))) > 1e-8);
}

// What the editor could not measure is written as the distance between its
// first two points.
Row<Measurement> MeasurementRow() {
  const Row<Measurement> type("type=kind");
  const auto read = [=](Fields& fields, Measurement& measurement) {
    fields.Object("measurement", [&](Fields& inner) {
      type.read(inner, measurement);
      ReadAnchors(
          inner,
          measurement.type() > Measurement::TYPE_ANGLE ? "base" : "points",
          *measurement.mutable_points());
      if (const auto sweep = inner.Triple("extrusion")) {
        *measurement.mutable_extrusion() = VectorOf(*sweep);
      }
    });
  };
  const auto write = [=](Measurement measurement, Object& json) {
    if (!IsMeasurable(measurement)) measurement.clear_type();
    Object& inner = ObjectIn(json, "measurement");
    type.write(measurement, inner);
    if (measurement.type() <= Measurement::TYPE_ANGLE) {
      return WriteAnchors(measurement.points(),
                          measurement.type() == Measurement::TYPE_ANGLE ? 3 : 2,
                          "points", inner);
    }
    WriteAnchors(measurement.points(), measurement.points_size(), "base",
                 inner);
    if (measurement.has_extrusion()) {
      inner["extrusion"] = ListOf(measurement.extrusion());
    }
  };
  return {read, write};
}

void SetEditorsEnds(Fields& fields, v1::GridLine& line) {
  line.mutable_start();
  line.mutable_end()->set_z(fields.Metres(5));
}

void DropBlankLabel(const v1::GridLine& line, Object& json) {
  if (absl::StripAsciiWhitespace(line.label()).empty()) json.erase("label");
}

// The editor's guide is 10 m wide at a "scale" of 1.
void ReadGuide(Fields& fields, v1::Guide& guide) {
  if (const auto uri = fields.Text("url")) guide.set_uri(*uri);
  if (const auto scale = fields.Length("scale")) guide.set_width(10 * *scale);
}

void WriteGuide(const v1::Guide& guide, Object& json) {
  json["url"] = UriForEditor(guide.uri());
  json["scale"] = guide.width() / 10;
}

}  // namespace

std::vector<Kind> AnnotationKinds() {
  return {
      MapKind<v1::GridLine>(
          {"structural-grid", "structural-grid_"}, ReadOnly(SetEditorsEnds),
          "start", "end", "label 1..12", WriteOnly(DropBlankLabel),
          "start_bubble=showStartBubble", "end_bubble=showEndBubble"),
      MapKind<Dimension>(
          {"construction-dimension", "construction-dimension_", Pose::kNone, 0,
           "featureCount showCenterMark terminator textPosition "
           "imperialPrecision metricNotation extensionStartGap "
           "extensionOvershoot drawingOverrides controllingDimensionId "
           "reference referenceStyle"},
          "mode",
          Words("continuous=chainMode", {"point-to-point", "continuous"}),
          "prefix 0..40", "suffix 0..40", "text=textOverride 1..120",
          "drawing=drawingType", Irregular(ReadDimension, WriteDimension)),
      MapKind<Measurement>({"measurement", "measurement_"}, MeasurementRow()),
      MapKind<v1::Guide>(
          {"guide", "guide_", Pose::kAngles, kLenient, "scaleReference"},
          Irregular(ReadGuide, WriteGuide), "opacity % 0..100"),
  };
}

}  // namespace lintel::pascal
