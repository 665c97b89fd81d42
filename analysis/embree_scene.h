#ifndef LINTEL_ANALYSIS_EMBREE_SCENE_H_
#define LINTEL_ANALYSIS_EMBREE_SCENE_H_

#include <embree4/rtcore.h>

#include <memory>

#include "absl/functional/function_ref.h"

namespace lintel {

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

// Returns a scene of one geometry, which `fill` describes. No ray slips between
// two of its adjacent triangles, and queries may bring a filter of their own.
inline EmbreeScene NewEmbreeScene(RTCGeometryType type,
                                  absl::FunctionRef<void(RTCGeometry)> fill) {
  static const RTCDevice kDevice = rtcNewDevice(nullptr);
  EmbreeScene scene(rtcNewScene(kDevice), rtcReleaseScene);
  rtcSetSceneFlags(
      scene.get(),
      RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS);
  RTCGeometry geometry = rtcNewGeometry(kDevice, type);
  fill(geometry);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene.get());
  return scene;
}

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_EMBREE_SCENE_H_
