#include "formats/ifc/model/classes.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/base/no_destructor.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

// The tables hold facts of buildingSMART's schemas IFC2X3 TC1, IFC4 ADD2 TC1
// and IFC4X3 ADD2.

namespace lintel::ifc {
namespace {

constexpr ElementClass kElementClasses[] = {
    {"IfcActuator", ("ELECTRICACTUATOR HANDOPERATEDACTUATOR HYDRAULICACTUATOR "
                     "PNEUMATICACTUATOR THERMOSTATICACTUATOR ")},
    {"IfcAirTerminal", "DIFFUSER GRILLE LOUVRE REGISTER "},
    {"IfcAirTerminalBox", ("CONSTANTFLOW VARIABLEFLOWPRESSUREDEPENDANT "
                           "VARIABLEFLOWPRESSUREINDEPENDANT ")},
    {"IfcAirToAirHeatRecovery",
     ("FIXEDPLATECOUNTERFLOWEXCHANGER FIXEDPLATECROSSFLOWEXCHANGER "
      "FIXEDPLATEPARALLELFLOWEXCHANGER ROTARYWHEEL RUNAROUNDCOILLOOP HEATPIPE "
      "TWINTOWERENTHALPYRECOVERYLOOPS THERMOSIPHONSEALEDTUBEHEATEXCHANGERS "
      "THERMOSIPHONCOILTYPEHEATEXCHANGERS ")},
    {"IfcAlarm", "BELL BREAKGLASSBUTTON LIGHT MANUALPULLBOX SIREN WHISTLE "},
    {"IfcAudioVisualAppliance",
     ("AMPLIFIER CAMERA DISPLAY MICROPHONE PLAYER PROJECTOR RECEIVER SPEAKER "
      "SWITCHER TELEPHONE TUNER ")},
    {"IfcBeam", "BEAM JOIST HOLLOWCORE LINTEL SPANDREL T_BEAM "},
    {"IfcBoiler", "WATER STEAM "},
    {"IfcBuildingElementPart", "INSULATION PRECASTPANEL "},
    {"IfcBuildingElementProxy",
     "COMPLEX ELEMENT PARTIAL PROVISIONFORVOID PROVISIONFORSPACE "},
    {"IfcBurner", ""},
    {"IfcCableCarrierFitting", "BEND CROSS REDUCER TEE "},
    {"IfcCableCarrierSegment",
     ("CABLELADDERSEGMENT CABLETRAYSEGMENT CABLETRUNKINGSEGMENT "
      "CONDUITSEGMENT ")},
    {"IfcCableFitting", "CONNECTOR ENTRY EXIT JUNCTION TRANSITION "},
    {"IfcCableSegment",
     "BUSBARSEGMENT CABLESEGMENT CONDUCTORSEGMENT CORESEGMENT "},
    {"IfcChiller", "AIRCOOLED WATERCOOLED HEATRECOVERY "},
    {"IfcChimney", ""},
    {"IfcCivilElement", "", {0, -1}, {0, -1}},
    {"IfcCoil",
     ("DXCOOLINGCOIL ELECTRICHEATINGCOIL GASHEATINGCOIL HYDRONICCOIL "
      "STEAMHEATINGCOIL WATERCOOLINGCOIL WATERHEATINGCOIL ")},
    {"IfcColumn", "COLUMN PILASTER "},
    {"IfcCommunicationsAppliance",
     ("ANTENNA COMPUTER FAX GATEWAY MODEM NETWORKAPPLIANCE NETWORKBRIDGE "
      "NETWORKHUB PRINTER REPEATER ROUTER SCANNER ")},
    {"IfcCompressor",
     ("DYNAMIC RECIPROCATING ROTARY SCROLL TROCHOIDAL SINGLESTAGE BOOSTER "
      "OPENTYPE HERMETIC SEMIHERMETIC WELDEDSHELLHERMETIC ROLLINGPISTON "
      "ROTARYVANE SINGLESCREW TWINSCREW ")},
    {"IfcCondenser",
     ("AIRCOOLED EVAPORATIVECOOLED WATERCOOLED WATERCOOLEDBRAZEDPLATE "
      "WATERCOOLEDSHELLCOIL WATERCOOLEDSHELLTUBE WATERCOOLEDTUBEINTUBE ")},
    {"IfcController",
     "FLOATING PROGRAMMABLE PROPORTIONAL MULTIPOSITION TWOPOSITION "},
    {"IfcCooledBeam", "ACTIVE PASSIVE "},
    {"IfcCoolingTower",
     "NATURALDRAFT MECHANICALINDUCEDDRAFT MECHANICALFORCEDDRAFT "},
    {"IfcCovering",
     ("CEILING FLOORING CLADDING ROOFING MOLDING SKIRTINGBOARD INSULATION "
      "MEMBRANE SLEEVING WRAPPING ")},
    {"IfcCurtainWall", ""},
    {"IfcDamper",
     ("BACKDRAFTDAMPER BALANCINGDAMPER BLASTDAMPER CONTROLDAMPER FIREDAMPER "
      "FIRESMOKEDAMPER FUMEHOODEXHAUST GRAVITYDAMPER GRAVITYRELIEFDAMPER "
      "RELIEFDAMPER SMOKEDAMPER ")},
    {"IfcDiscreteAccessory", "ANCHORPLATE BRACKET SHOE "},
    {"IfcDistributionChamberElement",
     ("FORMEDDUCT INSPECTIONCHAMBER INSPECTIONPIT MANHOLE METERCHAMBER SUMP "
      "TRENCH VALVECHAMBER ")},
    {"IfcDistributionControlElement", "", {0, -1}, {-1, -1}},
    {"IfcDistributionElement", "", {0, -1}, {0, -1}},
    {"IfcDistributionFlowElement", "", {0, -1}, {-1, -1}},
    {"IfcDoor", "DOOR GATE TRAPDOOR ", {5, 2}, {4, 0}},
    {"IfcDuctFitting",
     "BEND CONNECTOR ENTRY EXIT JUNCTION OBSTRUCTION TRANSITION "},
    {"IfcDuctSegment", "RIGIDSEGMENT FLEXIBLESEGMENT "},
    {"IfcDuctSilencer", "FLATOVAL RECTANGULAR ROUND "},
    {"IfcElectricAppliance",
     ("DISHWASHER ELECTRICCOOKER FREESTANDINGELECTRICHEATER FREESTANDINGFAN "
      "FREESTANDINGWATERHEATER FREESTANDINGWATERCOOLER FREEZER FRIDGE_FREEZER "
      "HANDDRYER KITCHENMACHINE MICROWAVE PHOTOCOPIER REFRIGERATOR "
      "TUMBLEDRYER VENDINGMACHINE WASHINGMACHINE ")},
    {"IfcElectricDistributionBoard",
     "CONSUMERUNIT DISTRIBUTIONBOARD MOTORCONTROLCENTRE SWITCHBOARD "},
    {"IfcElectricFlowStorageDevice",
     "BATTERY CAPACITORBANK HARMONICFILTER INDUCTORBANK UPS "},
    {"IfcElectricGenerator", "CHP ENGINEGENERATOR STANDALONE "},
    {"IfcElectricMotor",
     "DC INDUCTION POLYPHASE RELUCTANCESYNCHRONOUS SYNCHRONOUS "},
    {"IfcElectricTimeControl", "TIMECLOCK TIMEDELAY RELAY "},
    {"IfcElementAssembly",
     ("ACCESSORY_ASSEMBLY ARCH BEAM_GRID BRACED_FRAME GIRDER "
      "REINFORCEMENT_UNIT RIGID_FRAME SLAB_FIELD TRUSS "),
     {2, 1},
     {1, 0}},
    {"IfcEnergyConversionDevice", "", {0, -1}, {-1, -1}},
    {"IfcEngine", "EXTERNALCOMBUSTION INTERNALCOMBUSTION "},
    {"IfcEvaporativeCooler",
     ("DIRECTEVAPORATIVERANDOMMEDIAAIRCOOLER "
      "DIRECTEVAPORATIVERIGIDMEDIAAIRCOOLER "
      "DIRECTEVAPORATIVESLINGERSPACKAGEDAIRCOOLER "
      "DIRECTEVAPORATIVEPACKAGEDROTARYAIRCOOLER DIRECTEVAPORATIVEAIRWASHER "
      "INDIRECTEVAPORATIVEPACKAGEAIRCOOLER INDIRECTEVAPORATIVEWETCOIL "
      "INDIRECTEVAPORATIVECOOLINGTOWERORCOILCOOLER "
      "INDIRECTDIRECTCOMBINATION ")},
    {"IfcEvaporator",
     ("DIRECTEXPANSION DIRECTEXPANSIONSHELLANDTUBE DIRECTEXPANSIONTUBEINTUBE "
      "DIRECTEXPANSIONBRAZEDPLATE FLOODEDSHELLANDTUBE SHELLANDCOIL ")},
    {"IfcFan",
     ("CENTRIFUGALFORWARDCURVED CENTRIFUGALRADIAL "
      "CENTRIFUGALBACKWARDINCLINEDCURVED CENTRIFUGALAIRFOIL TUBEAXIAL "
      "VANEAXIAL PROPELLORAXIAL ")},
    {"IfcFastener", "GLUE MORTAR WELD "},
    {"IfcFilter",
     ("AIRPARTICLEFILTER COMPRESSEDAIRFILTER ODORFILTER OILFILTER STRAINER "
      "WATERFILTER ")},
    {"IfcFireSuppressionTerminal",
     "BREECHINGINLET FIREHYDRANT HOSEREEL SPRINKLER SPRINKLERDEFLECTOR "},
    {"IfcFlowController", "", {0, -1}, {-1, -1}},
    {"IfcFlowFitting", "", {0, -1}, {-1, -1}},
    {"IfcFlowInstrument",
     ("PRESSUREGAUGE THERMOMETER AMMETER FREQUENCYMETER POWERFACTORMETER "
      "PHASEANGLEMETER VOLTMETER_PEAK VOLTMETER_RMS ")},
    {"IfcFlowMeter", "ENERGYMETER GASMETER OILMETER WATERMETER "},
    {"IfcFlowMovingDevice", "", {0, -1}, {-1, -1}},
    {"IfcFlowSegment", "", {0, -1}, {-1, -1}},
    {"IfcFlowStorageDevice", "", {0, -1}, {-1, -1}},
    {"IfcFlowTerminal", "", {0, -1}, {-1, -1}},
    {"IfcFlowTreatmentDevice", "", {0, -1}, {-1, -1}},
    {"IfcFooting",
     "CAISSON_FOUNDATION FOOTING_BEAM PAD_FOOTING PILE_CAP STRIP_FOOTING "},
    {"IfcFurnishingElement", "", {0, -1}, {0, -1}},
    {"IfcFurniture",
     "CHAIR TABLE DESK BED FILECABINET SHELF SOFA ",
     {1, 0},
     {2, 1}},
    {"IfcGeographicElement", "TERRAIN "},
    {"IfcHeatExchanger", "PLATE SHELLANDTUBE "},
    {"IfcHumidifier",
     ("STEAMINJECTION ADIABATICAIRWASHER ADIABATICPAN ADIABATICWETTEDELEMENT "
      "ADIABATICATOMIZING ADIABATICULTRASONIC ADIABATICRIGIDMEDIA "
      "ADIABATICCOMPRESSEDAIRNOZZLE ASSISTEDELECTRIC ASSISTEDNATURALGAS "
      "ASSISTEDPROPANE ASSISTEDBUTANE ASSISTEDSTEAM ")},
    {"IfcInterceptor", "CYCLONIC GREASE OIL PETROL "},
    {"IfcJunctionBox", "DATA POWER "},
    {"IfcLamp", ("COMPACTFLUORESCENT FLUORESCENT HALOGEN HIGHPRESSUREMERCURY "
                 "HIGHPRESSURESODIUM LED METALHALIDE OLED TUNGSTENFILAMENT ")},
    {"IfcLightFixture", "POINTSOURCE DIRECTIONSOURCE SECURITYLIGHTING "},
    {"IfcMechanicalFastener",
     ("ANCHORBOLT BOLT DOWEL NAIL NAILPLATE RIVET SCREW SHEARCONNECTOR STAPLE "
      "STUDSHEARCONNECTOR "),
     {3, 2},
     {3, 0}},
    {"IfcMedicalDevice",
     "AIRSTATION FEEDAIRUNIT OXYGENGENERATOR OXYGENPLANT VACUUMSTATION "},
    {"IfcMember",
     ("BRACE CHORD COLLAR MEMBER MULLION PLATE POST PURLIN RAFTER STRINGER "
      "STRUT STUD ")},
    {"IfcMotorConnection", "BELTDRIVE COUPLING DIRECTDRIVE "},
    {"IfcOpeningElement", "OPENING RECESS ", {1, 0}, {-1, -1}},
    {"IfcOutlet",
     ("AUDIOVISUALOUTLET COMMUNICATIONSOUTLET POWEROUTLET DATAOUTLET "
      "TELEPHONEOUTLET ")},
    {"IfcPile",
     "BORED DRIVEN JETGROUTING COHESION FRICTION SUPPORT ",
     {2, 0},
     {1, 0}},
    {"IfcPipeFitting",
     "BEND CONNECTOR ENTRY EXIT JUNCTION OBSTRUCTION TRANSITION "},
    {"IfcPipeSegment", "CULVERT FLEXIBLESEGMENT RIGIDSEGMENT GUTTER SPOOL "},
    {"IfcPlate", "CURTAIN_PANEL SHEET "},
    {"IfcProjectionElement", "", {1, 0}, {-1, -1}},
    {"IfcProtectiveDevice",
     ("CIRCUITBREAKER EARTHLEAKAGECIRCUITBREAKER EARTHINGSWITCH "
      "FUSEDISCONNECTOR RESIDUALCURRENTCIRCUITBREAKER RESIDUALCURRENTSWITCH "
      "VARISTOR ")},
    {"IfcProtectiveDeviceTrippingUnit",
     "ELECTRONIC ELECTROMAGNETIC RESIDUALCURRENT THERMAL "},
    {"IfcPump", ("CIRCULATOR ENDSUCTION SPLITCASE SUBMERSIBLEPUMP SUMPPUMP "
                 "VERTICALINLINE VERTICALTURBINE ")},
    {"IfcRailing", "HANDRAIL GUARDRAIL BALUSTRADE "},
    {"IfcRamp", ("STRAIGHT_RUN_RAMP TWO_STRAIGHT_RUN_RAMP QUARTER_TURN_RAMP "
                 "TWO_QUARTER_TURN_RAMP HALF_TURN_RAMP SPIRAL_RAMP ")},
    {"IfcRampFlight", "STRAIGHT SPIRAL "},
    {"IfcReinforcingBar",
     "ANCHORING EDGE LIGATURE MAIN PUNCHING RING SHEAR STUD ",
     {6, 4},
     {7, 0}},
    {"IfcReinforcingMesh", "", {10, 9}, {11, 0}},
    {"IfcRoof",
     ("FLAT_ROOF SHED_ROOF GABLE_ROOF HIP_ROOF HIPPED_GABLE_ROOF GAMBREL_ROOF "
      "MANSARD_ROOF BARREL_ROOF RAINBOW_ROOF BUTTERFLY_ROOF PAVILION_ROOF "
      "DOME_ROOF FREEFORM ")},
    {"IfcSanitaryTerminal",
     ("BATH BIDET CISTERN SHOWER SINK SANITARYFOUNTAIN TOILETPAN URINAL "
      "WASHHANDBASIN WCSEAT ")},
    {"IfcSensor",
     ("COSENSOR CO2SENSOR CONDUCTANCESENSOR CONTACTSENSOR FIRESENSOR "
      "FLOWSENSOR FROSTSENSOR GASSENSOR HEATSENSOR HUMIDITYSENSOR "
      "IDENTIFIERSENSOR IONCONCENTRATIONSENSOR LEVELSENSOR LIGHTSENSOR "
      "MOISTURESENSOR MOVEMENTSENSOR PHSENSOR PRESSURESENSOR RADIATIONSENSOR "
      "RADIOACTIVITYSENSOR SMOKESENSOR SOUNDSENSOR TEMPERATURESENSOR "
      "WINDSENSOR ")},
    {"IfcShadingDevice", "JALOUSIE SHUTTER AWNING "},
    {"IfcSlab", "FLOOR ROOF LANDING BASESLAB "},
    {"IfcSolarDevice", "SOLARCOLLECTOR SOLARPANEL "},
    {"IfcSpaceHeater", "CONVECTOR RADIATOR "},
    {"IfcStackTerminal", "BIRDCAGE COWL RAINWATERHOPPER "},
    {"IfcStair",
     ("STRAIGHT_RUN_STAIR TWO_STRAIGHT_RUN_STAIR QUARTER_WINDING_STAIR "
      "QUARTER_TURN_STAIR HALF_WINDING_STAIR HALF_TURN_STAIR "
      "TWO_QUARTER_WINDING_STAIR TWO_QUARTER_TURN_STAIR "
      "THREE_QUARTER_WINDING_STAIR THREE_QUARTER_TURN_STAIR SPIRAL_STAIR "
      "DOUBLE_RETURN_STAIR CURVED_RUN_STAIR TWO_CURVED_RUN_STAIR ")},
    {"IfcStairFlight",
     "STRAIGHT WINDER SPIRAL CURVED FREEFORM ",
     {5, 4},
     {1, 0}},
    {"IfcSurfaceFeature", "MARK TAG TREATMENT ", {1, 0}, {-1, -1}},
    {"IfcSwitchingDevice",
     ("CONTACTOR DIMMERSWITCH EMERGENCYSTOP KEYPAD MOMENTARYSWITCH "
      "SELECTORSWITCH STARTER SWITCHDISCONNECTOR TOGGLESWITCH ")},
    {"IfcSystemFurnitureElement", "PANEL WORKSURFACE "},
    {"IfcTank",
     ("BASIN BREAKPRESSURE EXPANSION FEEDANDEXPANSION PRESSUREVESSEL STORAGE "
      "VESSEL ")},
    {"IfcTendon", "BAR COATED STRAND WIRE ", {9, 1}, {4, 0}},
    {"IfcTendonAnchor", "COUPLER FIXED_END TENSIONING_END ", {2, 1}, {1, 0}},
    {"IfcTransformer", "CURRENT FREQUENCY INVERTER RECTIFIER VOLTAGE "},
    {"IfcTransportElement",
     "ELEVATOR ESCALATOR MOVINGWALKWAY CRANEWAY LIFTINGGEAR "},
    {"IfcTubeBundle", "FINNED "},
    {"IfcUnitaryControlElement",
     ("ALARMPANEL CONTROLPANEL GASDETECTIONPANEL INDICATORPANEL MIMICPANEL "
      "HUMIDISTAT THERMOSTAT WEATHERSTATION ")},
    {"IfcUnitaryEquipment",
     "AIRHANDLER AIRCONDITIONINGUNIT DEHUMIDIFIER SPLITSYSTEM ROOFTOPUNIT "},
    {"IfcValve",
     ("AIRRELEASE ANTIVACUUM CHANGEOVER CHECK COMMISSIONING DIVERTING "
      "DRAWOFFCOCK DOUBLECHECK DOUBLEREGULATING FAUCET FLUSHING GASCOCK "
      "GASTAP ISOLATING MIXING PRESSUREREDUCING PRESSURERELIEF REGULATING "
      "SAFETYCUTOFF STEAMTRAP STOPCOCK ")},
    {"IfcVibrationIsolator", "COMPRESSION SPRING "},
    {"IfcVirtualElement", "", {0, -1}, {-1, -1}},
    {"IfcVoidingFeature",
     "CUTOUT NOTCH HOLE MITER CHAMFER EDGE ",
     {1, 0},
     {-1, -1}},
    {"IfcWall",
     ("MOVABLE PARAPET PARTITIONING PLUMBINGWALL SHEAR SOLIDWALL STANDARD "
      "POLYGONAL ELEMENTEDWALL ")},
    {"IfcWasteTerminal",
     ("FLOORTRAP FLOORWASTE GULLYSUMP GULLYTRAP ROOFDRAIN WASTEDISPOSALUNIT "
      "WASTETRAP ")},
    {"IfcWindow", "WINDOW SKYLIGHT LIGHTDOME ", {5, 2}, {4, 0}},
};

constexpr std::string_view kOtherClasses[] = {
    "IfcBearing",
    "IfcBorehole",
    "IfcBuiltElement",
    "IfcCaissonFoundation",
    "IfcChamferEdgeFeature",
    "IfcConveyorSegment",
    "IfcCourse",
    "IfcDeepFoundation",
    "IfcDistributionBoard",
    "IfcEarthworksCut",
    "IfcEarthworksElement",
    "IfcEarthworksFill",
    "IfcElectricDistributionPoint",
    "IfcElectricFlowTreatmentDevice",
    "IfcElectricalElement",
    "IfcEquipmentElement",
    "IfcGeomodel",
    "IfcGeoslice",
    "IfcGeotechnicalStratum",
    "IfcImpactProtectionDevice",
    "IfcKerb",
    "IfcLiquidTerminal",
    "IfcMobileTelecommunicationsAppliance",
    "IfcMooringDevice",
    "IfcNavigationElement",
    "IfcPavement",
    "IfcRail",
    "IfcReinforcedSoil",
    "IfcRoundedEdgeFeature",
    "IfcSign",
    "IfcSignal",
    "IfcTendonConduit",
    "IfcTrackElement",
    "IfcVehicle",
    "IfcVibrationDamper"};

using enum ValueType::Form;

constexpr ValueType kValueTypes[] = {
    {"IfcAbsorbedDoseMeasure", kReal},
    {"IfcAccelerationMeasure", kReal},
    {"IfcAmountOfSubstanceMeasure", kReal},
    {"IfcAngularVelocityMeasure", kReal},
    {"IfcAreaDensityMeasure", kReal},
    {"IfcAreaMeasure", kReal},
    {"IfcContextDependentMeasure", kReal},
    {"IfcCountMeasure", kReal},
    {"IfcCurvatureMeasure", kReal},
    {"IfcDoseEquivalentMeasure", kReal},
    {"IfcDynamicViscosityMeasure", kReal},
    {"IfcElectricCapacitanceMeasure", kReal},
    {"IfcElectricChargeMeasure", kReal},
    {"IfcElectricConductanceMeasure", kReal},
    {"IfcElectricCurrentMeasure", kReal},
    {"IfcElectricResistanceMeasure", kReal},
    {"IfcElectricVoltageMeasure", kReal},
    {"IfcEnergyMeasure", kReal},
    {"IfcForceMeasure", kReal},
    {"IfcFrequencyMeasure", kReal},
    {"IfcHeatFluxDensityMeasure", kReal},
    {"IfcHeatingValueMeasure", kReal},
    {"IfcIlluminanceMeasure", kReal},
    {"IfcInductanceMeasure", kReal},
    {"IfcIonConcentrationMeasure", kReal},
    {"IfcIsothermalMoistureCapacityMeasure", kReal},
    {"IfcKinematicViscosityMeasure", kReal},
    {"IfcLengthMeasure", kReal},
    {"IfcLinearForceMeasure", kReal},
    {"IfcLinearMomentMeasure", kReal},
    {"IfcLinearStiffnessMeasure", kReal},
    {"IfcLinearVelocityMeasure", kReal},
    {"IfcLuminousFluxMeasure", kReal},
    {"IfcLuminousIntensityDistributionMeasure", kReal},
    {"IfcLuminousIntensityMeasure", kReal},
    {"IfcMagneticFluxDensityMeasure", kReal},
    {"IfcMagneticFluxMeasure", kReal},
    {"IfcMassDensityMeasure", kReal},
    {"IfcMassFlowRateMeasure", kReal},
    {"IfcMassMeasure", kReal},
    {"IfcMassPerLengthMeasure", kReal},
    {"IfcModulusOfElasticityMeasure", kReal},
    {"IfcModulusOfLinearSubgradeReactionMeasure", kReal},
    {"IfcModulusOfRotationalSubgradeReactionMeasure", kReal},
    {"IfcModulusOfSubgradeReactionMeasure", kReal},
    {"IfcMoistureDiffusivityMeasure", kReal},
    {"IfcMolecularWeightMeasure", kReal},
    {"IfcMomentOfInertiaMeasure", kReal},
    {"IfcMonetaryMeasure", kReal},
    {"IfcNonNegativeLengthMeasure", kReal},
    {"IfcNormalisedRatioMeasure", kReal},
    {"IfcNumericMeasure", kReal},
    {"IfcPHMeasure", kReal},
    {"IfcParameterValue", kReal},
    {"IfcPlanarForceMeasure", kReal},
    {"IfcPlaneAngleMeasure", kReal},
    {"IfcPositiveLengthMeasure", kReal},
    {"IfcPositivePlaneAngleMeasure", kReal},
    {"IfcPositiveRatioMeasure", kReal},
    {"IfcPowerMeasure", kReal},
    {"IfcPressureMeasure", kReal},
    {"IfcRadioActivityMeasure", kReal},
    {"IfcRatioMeasure", kReal},
    {"IfcReal", kReal},
    {"IfcRotationalFrequencyMeasure", kReal},
    {"IfcRotationalMassMeasure", kReal},
    {"IfcRotationalStiffnessMeasure", kReal},
    {"IfcSectionModulusMeasure", kReal},
    {"IfcSectionalAreaIntegralMeasure", kReal},
    {"IfcShearModulusMeasure", kReal},
    {"IfcSolidAngleMeasure", kReal},
    {"IfcSoundPowerLevelMeasure", kReal},
    {"IfcSoundPowerMeasure", kReal},
    {"IfcSoundPressureLevelMeasure", kReal},
    {"IfcSoundPressureMeasure", kReal},
    {"IfcSpecificHeatCapacityMeasure", kReal},
    {"IfcTemperatureGradientMeasure", kReal},
    {"IfcTemperatureRateOfChangeMeasure", kReal},
    {"IfcThermalAdmittanceMeasure", kReal},
    {"IfcThermalConductivityMeasure", kReal},
    {"IfcThermalExpansionCoefficientMeasure", kReal},
    {"IfcThermalResistanceMeasure", kReal},
    {"IfcThermalTransmittanceMeasure", kReal},
    {"IfcThermodynamicTemperatureMeasure", kReal},
    {"IfcTimeMeasure", kReal},
    {"IfcTorqueMeasure", kReal},
    {"IfcVaporPermeabilityMeasure", kReal},
    {"IfcVolumeMeasure", kReal},
    {"IfcVolumetricFlowRateMeasure", kReal},
    {"IfcWarpingConstantMeasure", kReal},
    {"IfcWarpingMomentMeasure", kReal},
    {"IfcInteger", kInteger},
    {"IfcIntegerCountRateMeasure", kInteger},
    {"IfcPositiveInteger", kInteger},
    {"IfcTimeStamp", kInteger},
    {"IfcDate", kText},
    {"IfcDateTime", kText},
    {"IfcDescriptiveMeasure", kText},
    {"IfcDuration", kText},
    {"IfcIdentifier", kText},
    {"IfcLabel", kText},
    {"IfcText", kText},
    {"IfcTime", kText},
    {"IfcBoolean", kFlag},
    {"IfcLogical", kFlag},
};

template <typename Row>
using ByType = absl::flat_hash_map<TypeId, const Row*>;

template <typename Row>
const Row* FindIn(const ByType<Row>& rows, TypeId type) {
  const auto found = rows.find(type);
  return found == rows.end() ? nullptr : found->second;
}

}  // namespace

bool ElementClass::HasPredefinedType(std::string_view word) const {
  return word == "NOTDEFINED" ||
         absl::c_linear_search(
             absl::StrSplit(predefined_types, ' ', absl::SkipEmpty()), word);
}

const ElementClass* FindElementClass(TypeId type) {
  static const absl::NoDestructor<ByType<ElementClass>> classes([] {
    ByType<ElementClass> all;
    for (const ElementClass& each : kElementClasses) {
      for (const char* suffix : {"", "StandardCase", "ElementedCase"}) {
        all[TypeIdOf(absl::StrCat(each.name, suffix))] = &each;
      }
    }
    all[TypeIdOf("IfcOpeningStandardCase")] =
        FindIn(all, TypeIdOf("IfcOpeningElement"));
    return all;
  }());
  return FindIn(*classes, type);
}

std::string_view NameOfOtherClass(TypeId type) {
  const auto* const found = std::ranges::find(kOtherClasses, type, TypeIdOf);
  return found != std::end(kOtherClasses) ? *found : "";
}

const ValueType* FindValueType(TypeId type) {
  static const absl::NoDestructor<ByType<ValueType>> types([] {
    ByType<ValueType> all;
    for (const ValueType& each : kValueTypes) all[TypeIdOf(each.name)] = &each;
    return all;
  }());
  return FindIn(*types, type);
}

}  // namespace lintel::ifc
