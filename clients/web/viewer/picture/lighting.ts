import {
  BackSide,
  type Box3,
  BufferAttribute,
  Color,
  CubeCamera,
  CustomBlending,
  DirectionalLight,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  OneFactor,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  Sphere,
  SphereGeometry,
  type Texture,
  Vector3,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from 'three'

const TOWARD_SUN = new Vector3(-0.75, 1, 0.7).normalize()

/**
 * Returns what lights the shade, and what glass reflects. It is so smooth that it serves every roughness as it is, so it
 * is marked as filtered: filtering it would take seconds where there is no graphics card.
 */
function skyFor(renderer: WebGLRenderer): Texture {
  const size = 16
  const dome = new SphereGeometry(1, 16, 16)
  const points = dome.getAttribute('position')
  const colors = new BufferAttribute(new Float32Array(3 * points.count), 3)
  for (let i = 0; i < points.count; i++) {
    const y = points.getY(i)
    const { r, g, b } = new Color('#dcdfe3').lerp(new Color(y > 0 ? '#d9e6fa' : '#b1a99f'), Math.abs(y))
    const side = 1 + 0.2 * points.getX(i) - 0.07 * points.getZ(i)
    colors.setXYZ(i, r * side, g * side, b * side)
  }
  const material = new MeshBasicMaterial({ vertexColors: true, side: BackSide })
  const sky = new Scene().add(new Mesh(dome.setAttribute('color', colors), material))
  const target = new WebGLCubeRenderTarget(size, { type: HalfFloatType })
  new CubeCamera(0.1, 10, target).update(renderer, sky)
  return Object.assign(target.texture, { isPMREMTexture: true, mipmaps: [{ width: size, height: size }] })
}

/** A sun, a sky, and ground that shows only its shadows. */
export class Lighting {
  readonly #sun = new DirectionalLight('#fff6e8', 2.2)
  readonly #ground = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    // It is drawn first, as if opaque, so that it does not darken what is dug into it.
    new ShadowMaterial({
      opacity: 0.16,
      depthWrite: false,
      transparent: false,
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
    }),
  )

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    this.makeSky()
    scene.environmentIntensity = 0.8
    this.#sun.castShadow = this.#ground.receiveShadow = true
    this.#ground.renderOrder = -1
    this.#sun.shadow.mapSize.setScalar(2048)
    this.#sun.shadow.radius = 3
    scene.add(this.#sun, this.#sun.target, this.#ground)
  }

  /** It lives on the graphics card, so it is lost with the context. */
  makeSky(): void {
    this.scene.environment = skyFor(this.renderer)
  }

  cover(bounds: Box3, withShadows: boolean): void {
    const { center, radius } = bounds.getBoundingSphere(new Sphere())
    const { shadow, target, position } = this.#sun
    target.position.copy(center)
    position.copy(center).addScaledVector(TOWARD_SUN, 2 * radius)
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius / 2,
      far: 6 * radius,
    })
    shadow.camera.updateProjectionMatrix()
    Object.assign(shadow, { normalBias: radius / 250, bias: -1e-4, intensity: withShadows ? 1 : 0 })
    // What reaches below the height 0 is dug in.
    this.#ground.position
      .copy(center)
      .setY((bounds.max.y > 0 ? Math.max(bounds.min.y, 0) : bounds.min.y) - radius / 2000)
    this.#ground.scale.setScalar(3 * radius)
  }
}
