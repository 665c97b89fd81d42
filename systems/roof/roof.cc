#include "systems/roof/roof.h"

#include "systems/common/kinds.h"

namespace lintel {

void RegisterRoof(EngineBuilder& engine) {
  engine.AddKind<v1::Roof>({FreeStandingParents()});
  engine.AddKind<v1::RoofSegment>({KindsOf<v1::Roof>()});
}

}  // namespace lintel
