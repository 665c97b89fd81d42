#include "systems/fence/fence.h"

#include "systems/common/kinds.h"

namespace lintel {

void RegisterFence(EngineBuilder& engine) {
  engine.AddKind<v1::Fence>({FreeStandingParents()});
}

}  // namespace lintel
