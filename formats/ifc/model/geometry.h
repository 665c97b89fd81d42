#ifndef LINTEL_FORMATS_IFC_MODEL_GEOMETRY_H_
#define LINTEL_FORMATS_IFC_MODEL_GEOMETRY_H_

#include <optional>
#include <vector>

#include "formats/ifc/model/attributes.h"
#include "kernel/geometry/vector.h"

// IFC's entities for placements and shapes, with their attributes as in IFC4.
// IFC2X3 has fewer at the end of some, and IFC4X3 more. Lengths and angles are
// in the file's units, and Z is up.

namespace lintel::ifc {

// Points, directions and placements.

struct IfcCartesianPoint {
  Vec3 coordinates;
};
struct IfcDirection {
  Vec3 ratios;
};
struct IfcVector {
  Ref orientation;
  double magnitude = 0;
};
struct IfcCartesianPointList2D {
  std::vector<Vec2> points;
};
struct IfcCartesianPointList3D {
  std::vector<Vec3> points;
};
struct IfcAxis1Placement {
  Ref location;
  Ref axis;
};
struct IfcAxis2Placement2D {
  Ref location;
  Ref x_direction;
};
struct IfcAxis2Placement3D {
  Ref location;
  Ref axis;
  Ref x_direction;
};
struct IfcLocalPlacement {
  Ref relative_to;
  Ref placement;
};
struct IfcLinearPlacement {
  Ref relative_to;
  Unused placement;
  Ref cartesian_position;
};
struct IfcCartesianTransformationOperator2D {
  Ref axis1;
  Ref axis2;
  Ref origin;
  std::optional<double> scale;
};
struct IfcCartesianTransformationOperator2DnonUniform {
  IfcCartesianTransformationOperator2D base;
  std::optional<double> scale2;
};
struct IfcCartesianTransformationOperator3D {
  IfcCartesianTransformationOperator2D base;
  Ref axis3;
};
struct IfcCartesianTransformationOperator3DnonUniform {
  IfcCartesianTransformationOperator3D base;
  std::optional<double> scale2;
  std::optional<double> scale3;
};

// Curves.

struct IfcLine {
  Ref point;
  Ref direction;
};
struct IfcPolyline {
  Refs points;
};
struct IfcCircle {
  Ref position;
  double radius = 0;
};
struct IfcEllipse {
  Ref position;
  double semi_axis1 = 0;
  double semi_axis2 = 0;
};
struct IfcTrimmedCurve {
  Ref basis;
  ListOf<Select> trim1;
  ListOf<Select> trim2;
  bool sense_agreement = true;
  Unused master_representation;
};
struct IfcCompositeCurve {
  Refs segments;
};
struct IfcCompositeCurveSegment {
  Unused transition;
  bool same_sense = true;
  Ref parent;
};
struct IfcIndexedPolyCurve {
  Ref points;
  std::vector<Select> segments;
  std::optional<bool> self_intersect;
};
struct IfcSurfaceCurve {
  Ref curve;
};
struct IfcBSplineCurveWithKnots {
  int64_t degree = 0;
  Refs control_points;
  Unused form;
  Unused closed;
  Unused self_intersect;
  std::vector<int64_t> multiplicities;
  std::vector<double> knots;
  Unused knot_spec;
};
struct IfcRationalBSplineCurveWithKnots {
  IfcBSplineCurveWithKnots spline;
  std::vector<double> weights;
};

// Profiles.

struct IfcProfileDef {
  Enum type;
  Label name;
};
struct IfcParameterizedProfileDef {
  IfcProfileDef profile;
  Ref position;
};
struct IfcArbitraryOpenProfileDef {
  IfcProfileDef profile;
  Ref curve;
};
struct IfcArbitraryClosedProfileDef {
  IfcProfileDef profile;
  Ref outer_curve;
};
struct IfcArbitraryProfileDefWithVoids {
  IfcArbitraryClosedProfileDef closed;
  Refs inner_curves;
};
struct IfcCenterLineProfileDef {
  IfcProfileDef profile;
  Ref curve;
  double thickness = 0;
};
struct IfcCompositeProfileDef {
  IfcProfileDef profile;
  Refs profiles;
};
struct IfcDerivedProfileDef {
  IfcProfileDef profile;
  Ref parent;
  Ref transform;
};
struct IfcRectangleProfileDef {
  IfcParameterizedProfileDef profile;
  double x = 0;
  double y = 0;
};
struct IfcRoundedRectangleProfileDef {
  IfcRectangleProfileDef rectangle;
  double radius = 0;
};
struct IfcRectangleHollowProfileDef {
  IfcRectangleProfileDef rectangle;
  double wall = 0;
  double inner_radius = 0;
  double outer_radius = 0;
};
struct IfcCircleProfileDef {
  IfcParameterizedProfileDef profile;
  double radius = 0;
};
struct IfcCircleHollowProfileDef {
  IfcCircleProfileDef circle;
  double wall = 0;
};
struct IfcEllipseProfileDef {
  IfcParameterizedProfileDef profile;
  double semi_axis1 = 0;
  double semi_axis2 = 0;
};
struct IfcTrapeziumProfileDef {
  IfcParameterizedProfileDef profile;
  double bottom = 0;
  double top = 0;
  double y = 0;
  double top_offset = 0;
};
struct IfcIShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double width = 0;
  double depth = 0;
  double web = 0;
  double flange = 0;
  double fillet = 0;
  double edge_radius = 0;
  double flange_slope = 0;
};
struct IfcAsymmetricIShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double width = 0;
  double depth = 0;
  double web = 0;
  double flange = 0;
  double fillet = 0;
  double top_width = 0;
  std::optional<double> top_flange;
  double top_fillet = 0;
};
struct IfcLShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double depth = 0;
  std::optional<double> width;
  double thickness = 0;
  double fillet = 0;
  double edge_radius = 0;
};
struct IfcUShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double depth = 0;
  double width = 0;
  double web = 0;
  double flange = 0;
  double fillet = 0;
  double edge_radius = 0;
  double flange_slope = 0;
};
struct IfcTShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double depth = 0;
  double width = 0;
  double web = 0;
  double flange = 0;
  double fillet = 0;
  double flange_edge_radius = 0;
  double web_edge_radius = 0;
};
struct IfcCShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double depth = 0;
  double width = 0;
  double wall = 0;
  double girth = 0;
  double fillet = 0;
};
struct IfcZShapeProfileDef {
  IfcParameterizedProfileDef profile;
  double depth = 0;
  double width = 0;
  double web = 0;
  double flange = 0;
  double fillet = 0;
  double edge_radius = 0;
};

// Swept solids and primitives.

struct IfcSweptAreaSolid {
  Ref area;
  Ref position;
};
struct IfcExtrudedAreaSolid {
  IfcSweptAreaSolid swept;
  Ref direction;
  double depth = 0;
};
struct IfcExtrudedAreaSolidTapered {
  IfcExtrudedAreaSolid extrusion;
  Ref end_area;
};
struct IfcRevolvedAreaSolid {
  IfcSweptAreaSolid swept;
  Ref axis;
  double angle = 0;
};
struct IfcRevolvedAreaSolidTapered {
  IfcRevolvedAreaSolid revolution;
  Ref end_area;
};
// `reference` is a surface or a direction, by the subtype.
struct IfcDirectrixCurveSweptAreaSolid {
  IfcSweptAreaSolid swept;
  Ref directrix;
  std::optional<double> start;
  std::optional<double> end;
  Ref reference;
};
struct IfcSweptDiskSolid {
  Ref directrix;
  double radius = 0;
  double inner_radius = 0;
  std::optional<double> start;
  std::optional<double> end;
};
struct IfcBlock {
  Ref position;
  double x = 0;
  double y = 0;
  double z = 0;
};
struct IfcRightCircularCylinder {
  Ref position;
  double height = 0;
  double radius = 0;
};
struct IfcSphere {
  Ref position;
  double radius = 0;
};

// Booleans.

struct IfcCsgSolid {
  Ref root;
};
struct IfcBooleanClippingResult {
  Enum operation;
  Ref first;
  Ref second;
};
struct IfcHalfSpaceSolid {
  Ref surface;
  bool agreement = false;
};
struct IfcPolygonalBoundedHalfSpace {
  IfcHalfSpaceSolid half_space;
  Ref position;
  Ref boundary;
};

// Surfaces.

struct IfcPlane {
  Ref position;
};
struct IfcCylindricalSurface {
  Ref position;
  double radius = 0;
};
struct IfcToroidalSurface {
  Ref position;
  double major_radius = 0;
  double minor_radius = 0;
};
struct IfcSurfaceOfLinearExtrusion {
  Ref curve;
  Ref position;
  Ref direction;
  double depth = 0;
};
struct IfcSurfaceOfRevolution {
  Ref curve;
  Ref position;
  Ref axis;
};
struct IfcBSplineSurfaceWithKnots {
  int64_t u_degree = 0;
  int64_t v_degree = 0;
  std::vector<Refs> control_points;
  Unused form;
  Unused u_closed;
  Unused v_closed;
  Unused self_intersect;
  std::vector<int64_t> u_multiplicities;
  std::vector<int64_t> v_multiplicities;
  std::vector<double> u_knots;
  std::vector<double> v_knots;
  Unused knot_spec;
};
struct IfcRationalBSplineSurfaceWithKnots {
  IfcBSplineSurfaceWithKnots spline;
  std::vector<std::vector<double>> weights;
};

// Boundary representations.

// This and the next three also stand for their subtypes and look-alikes, such
// as IfcAdvancedBrepWithVoids, IfcClosedShell and IfcAdvancedFace.
struct IfcFacetedBrep {
  Ref outer;
  Refs voids;
};
struct IfcShellBasedSurfaceModel {
  Refs shells;
};
struct IfcConnectedFaceSet {
  Refs faces;
};
struct IfcFace {
  Refs bounds;
  Ref surface;
  bool same_sense = true;
};
struct IfcFaceBound {
  Ref loop;
  bool orientation = true;
};
struct IfcPolyLoop {
  Refs points;
};
struct IfcEdgeLoop {
  Refs edges;
};
struct IfcOrientedEdge {
  Starred start;
  Starred end;
  Ref edge;
  bool orientation = true;
};
struct IfcEdgeCurve {
  Ref start;
  Ref end;
  Ref curve;
  bool same_sense = true;
};
struct IfcVertexPoint {
  Ref point;
};

// Face sets. Their indices count from 1.

struct IfcTriangulatedFaceSet {
  Ref coordinates;
  Unused normals;
  std::optional<bool> closed;
  std::vector<ListOf<int64_t>> triangles;
  Select point_indices;
};
struct IfcPolygonalFaceSet {
  Ref coordinates;
  Unused closed;
  Refs faces;
  std::vector<int64_t> point_indices;
};
struct IfcIndexedPolygonalFace {
  ListOf<int64_t> outer;
  std::vector<ListOf<int64_t>> inner;
};

// Representations.

struct IfcGeometricRepresentationContext {
  Label identifier;
  Label type;
  int64_t dimensions = 0;
  std::optional<double> precision;
  Ref coordinate_system;
  Ref true_north;
};
struct IfcGeometricRepresentationSubContext {
  Label identifier;
  Label type;
  Starred dimensions;
  Starred precision;
  Starred coordinate_system;
  Starred true_north;
  Ref parent;
  Unused scale;
  Enum view;
  Unused user_view;
};
struct IfcProductDefinitionShape {
  Unused name;
  Unused description;
  Refs representations;
};
struct IfcShapeRepresentation {
  Ref context;
  Label identifier;
  Label type;
  Refs items;
};
struct IfcRepresentationMap {
  Ref origin;
  Ref representation;
};
struct IfcMappedItem {
  Ref source;
  Ref target;
};

// Colours.

struct IfcColourRgb {
  Unused name;
  double red = 0;
  double green = 0;
  double blue = 0;
};
struct IfcColourRgbList {
  std::vector<Vec3> colours;
};
struct IfcIndexedColourMap {
  Ref faces;
  std::optional<double> opacity;
  Ref colours;
  std::vector<int64_t> indices;
};
struct IfcSurfaceStyleShading {
  Ref colour;
  double transparency = 0;
};
struct IfcSurfaceStyle {
  Label name;
  Enum side;
  Refs styles;
};
struct IfcPresentationStyleAssignment {
  ListOf<Select> styles;
};
struct IfcStyledItem {
  Ref item;
  Refs styles;
  Unused name;
};
struct IfcMaterialDefinitionRepresentation {
  Unused name;
  Unused description;
  Refs representations;
  Ref material;
};

// A direction in a plane, which is written with two numbers.
namespace planar {
struct IfcDirection {
  Vec2 ratios;
};
}  // namespace planar

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_GEOMETRY_H_
