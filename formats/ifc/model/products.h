#ifndef LINTEL_FORMATS_IFC_MODEL_PRODUCTS_H_
#define LINTEL_FORMATS_IFC_MODEL_PRODUCTS_H_

#include <optional>

#include "formats/ifc/model/attributes.h"

// IFC's entities for the things of a project and their relations, with their
// attributes as in IFC4. IFC2X3 has fewer at the end of some.

namespace lintel::ifc {

// The project, and its units and place.

struct IfcRoot {
  Label global_id;
  Unused owner_history;
  Label name;
  Label description;
};
// The start of any IfcRoot, which can be read even if the rest is damaged.
struct Identified {
  Label global_id;
};
struct IfcProject {
  IfcRoot root;
  Unused object_type;
  Label long_name;
  Unused phase;
  Refs contexts;
  Ref units;
};
struct IfcUnitAssignment {
  Refs units;
};
struct IfcSIUnit {
  Starred dimensions;
  Enum type;
  Enum prefix;
  Enum name;
};
struct IfcConversionBasedUnit {
  Unused dimensions;
  Enum type;
  Unused name;
  Ref factor;
};
struct IfcMeasureWithUnit {
  Select value;
  Ref unit;
};
struct IfcDerivedUnit {
  Refs elements;
  Enum type;
};
struct IfcDerivedUnitElement {
  Ref unit;
  int64_t exponent = 0;
};
struct IfcProjectedCRS {
  Label name;
  Unused description;
  Unused datum;
  Unused vertical_datum;
  Unused projection;
  Unused zone;
  Ref unit;
};
struct IfcMapConversion {
  Ref source;
  Ref target;
  double eastings = 0;
  double northings = 0;
  double height = 0;
  std::optional<double> x_abscissa;
  std::optional<double> x_ordinate;
  std::optional<double> scale;
};

// Products: all that has a place and may have a shape.

struct IfcProduct {
  IfcRoot root;
  Label object_type;
  Ref placement;
  Ref representation;
};
struct IfcSpatialStructureElement {
  IfcProduct product;
  Label long_name;
  Enum composition;
};
struct IfcSite {
  IfcSpatialStructureElement spatial;
  ListOf<int64_t> latitude;
  ListOf<int64_t> longitude;
  std::optional<double> elevation;
  Unused land_title;
  Unused address;
};
struct IfcBuilding {
  IfcSpatialStructureElement spatial;
  Unused reference_height;
  Unused terrain_height;
  Unused address;
};
struct IfcBuildingStorey {
  IfcSpatialStructureElement spatial;
  std::optional<double> elevation;
};
struct IfcSpace {
  IfcSpatialStructureElement spatial;
  Enum predefined_type;
  Unused floor_elevation;
};
// Any element. classes.h says what the remaining attributes of each class are.
struct IfcElement {
  IfcProduct product;
  Label tag;
  Remaining own;
};
struct IfcTypeProduct {
  IfcRoot root;
  Unused applicable_occurrence;
  Refs property_sets;
  Unused maps;
  Unused tag;
  Remaining own;
};

// Relations.

struct IfcRelAggregates {
  IfcRoot root;
  Ref whole;
  Refs parts;
};
struct IfcRelContainedInSpatialStructure {
  IfcRoot root;
  Refs elements;
  Ref container;
};
struct IfcRelVoidsElement {
  IfcRoot root;
  Ref host;
  Ref opening;
};
struct IfcRelFillsElement {
  IfcRoot root;
  Ref opening;
  Ref filling;
};
struct IfcRelDefinesByType {
  IfcRoot root;
  Refs objects;
  Ref type;
};
struct IfcRelDefinesByProperties {
  IfcRoot root;
  Refs objects;
  Select definition;
};
struct IfcRelAssociatesMaterial {
  IfcRoot root;
  Refs objects;
  Ref material;
};
struct IfcRelSpaceBoundary {
  IfcRoot root;
  Ref space;
  Ref element;
  Unused geometry;
  Enum physical;
  Enum internal;
};

// Properties and quantities.

struct IfcPropertySet {
  IfcRoot root;
  Refs properties;
};
struct IfcPropertySingleValue {
  Label name;
  Unused description;
  Select value;
  Ref unit;
};
struct IfcPropertyListValue {
  Label name;
  Unused description;
  ListOf<Select> values;
};
struct IfcPropertyBoundedValue {
  Label name;
  Unused description;
  Select upper;
  Select lower;
  Ref unit;
};
struct IfcComplexProperty {
  Label name;
  Unused description;
  Unused usage;
  Refs properties;
};
struct IfcElementQuantity {
  IfcRoot root;
  Label method;
  Refs quantities;
};
struct IfcPhysicalSimpleQuantity {
  Label name;
  Unused description;
  Ref unit;
  double value = 0;
  Unused formula;
};

// Materials.

struct IfcMaterial {
  Label name;
  Unused description;
  Unused category;
};
struct IfcMaterialList {
  Refs materials;
};
struct IfcMaterialLayer {
  Ref material;
  double thickness = 0;
  Unused ventilated;
  Unused name;
  Unused description;
  Unused category;
  Unused priority;
};
struct IfcMaterialLayerSet {
  Refs layers;
  Label name;
  Unused description;
};
struct IfcMaterialLayerSetUsage {
  Ref set;
  Enum direction;
  Enum sense;
  double offset = 0;
  Unused extent;
};
// These two also stand for IfcMaterialProfileSet and IfcMaterialProfile.
struct IfcMaterialConstituentSet {
  Unused name;
  Unused description;
  Refs constituents;
};
struct IfcMaterialConstituent {
  Unused name;
  Unused description;
  Ref material;
};
struct IfcMaterialProfileSetUsage {
  Ref set;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_PRODUCTS_H_
