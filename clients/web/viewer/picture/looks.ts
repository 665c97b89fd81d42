import {
  BackSide,
  CanvasTexture,
  ConeGeometry,
  DoubleSide,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  type Material,
  type Object3D,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  TextureLoader,
} from 'three'
import type { Figure, Label, Sprite as Picture } from '../../src/gen/lintel/v1/figures_pb.js'
import type { Material as Paint } from '../../src/gen/lintel/v1/scene_pb.js'
import { standardMaterial } from '../../src/three/index.js'

/** Where faces of two kinds lie in one plane, the later kind here is behind. Any other is in front. */
const DEPTH_ORDER = ['item', 'stair', 'column', 'beam', 'chimney', 'wall', 'dormer', 'roof', 'slab', 'ceiling', 'site']

export const depthRankOf = (kind: string): number => DEPTH_ORDER.indexOf(kind) + 2

const CUT_COLORS: Record<string, string> = {
  wall: '0.17, 0.2, 0.24',
  column: '0.17, 0.2, 0.24',
  beam: '0.17, 0.2, 0.24',
  item: '0.5, 0.55, 0.6',
  door: '0.95, 0.95, 0.93',
}

export function materialFor(paint: Paint, kind: string): Material {
  const material = standardMaterial(paint)
  const rank = depthRankOf(kind)
  Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 0.6 + rank / 10, polygonOffsetUnits: 2 * rank })
  // A ceiling would hide its room from above.
  if (kind === 'ceiling') Object.assign(material, { side: BackSide, userData: { castShadow: false } })
  const cut = CUT_COLORS[kind]
  // A model may be made of sheets, whose backs are no inside.
  const isSheet = kind === 'item' && (paint.doubleSided || material.alphaTest > 0)
  if (cut && !material.transparent && !isSheet) {
    // The inside of a solid shows only where a plan cuts it.
    material.side = DoubleSide
    material.shadowSide = BackSide
    material.customProgramCacheKey = () => cut
    material.onBeforeCompile = (shader) => {
      // Where nothing is cut, the back of a model is as unseen as it is in glTF.
      const isUnseen = kind === 'item' ? 'if (!gl_FrontFacing && NUM_CLIPPING_PLANES == 0) discard;' : ''
      const fill = `${isUnseen} if (!gl_FrontFacing) gl_FragColor = vec4(${cut}, 1.0);`
      shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, `${fill}}`)
    }
  }
  return material
}

function spriteOf(material: SpriteMaterial, width: number, height: number): Sprite {
  const sprite = new Sprite(material)
  sprite.scale.set(width, height, 1)
  sprite.addEventListener('removed', () => {
    material.map?.dispose()
    material.dispose()
  })
  return sprite
}

function labelFor({ text, height, color }: Label): Object3D | undefined {
  const line = 96
  const lines = text.slice(0, 1000).split('\n', 20)
  const canvas = document.createElement('canvas')
  const pen = canvas.getContext('2d')
  if (!pen) return undefined
  const font = `${0.8 * line}px system-ui, sans-serif`
  pen.font = font
  canvas.width = Math.min(Math.max(1, ...lines.map((each) => pen.measureText(each).width)) + 8, 4096)
  canvas.height = line * lines.length
  Object.assign(pen, { font, fillStyle: color, textAlign: 'center', textBaseline: 'middle' })
  for (const [i, each] of lines.entries()) pen.fillText(each, canvas.width / 2, line * (i + 0.5))
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace })
  const material = new SpriteMaterial({ map, depthWrite: false, toneMapped: false })
  return spriteOf(material, (height * canvas.width) / line, height * lines.length)
}

/** Nothing is fetched from another host, so only a picture in the address itself is shown. */
function pictureFor({ uri, width, height, color }: Picture, onLoad: () => void): Object3D {
  const map = uri.startsWith('data:image/') ? new TextureLoader().load(uri, onLoad) : null
  if (map) map.colorSpace = SRGBColorSpace
  return spriteOf(new SpriteMaterial({ map, color }), width, height)
}

const LENS = new EdgesGeometry(
  new ConeGeometry(0.25, 0.4, 4)
    .rotateY(Math.PI / 4)
    .rotateX(Math.PI / 2)
    .translate(0, 0, -0.2),
)
const LENS_LINES = new LineBasicMaterial({ color: '#3b4652' })

export function objectFor({ kind }: Figure, onLoad: () => void): Object3D | undefined {
  if (kind.case === 'label') return labelFor(kind.value)
  if (kind.case === 'sprite') return pictureFor(kind.value, onLoad)
  return new LineSegments(LENS, LENS_LINES)
}
