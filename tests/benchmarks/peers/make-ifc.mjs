// Prints an office block as an IFC2X3 file, with the constructs that authoring programs export and no hint of Lintel.
//   node make-ifc.mjs --storeys 4 --rooms 36
// Walls are butt-jointed extrusions with layers and openings, and are clipped under the roof. Doors, windows and
// furniture are mapped B-reps. Each storey also has a slab with a well, steel beams, round columns, spaces, a railing
// and a stair that are B-reps of their own, and about 25 properties for each element.
import { parseArgs } from 'node:util'

const { values } = parseArgs({ options: { storeys: { type: 'string' }, rooms: { type: 'string' } } })
const STOREYS = Number(values.storeys ?? 4)
const SIDE = Math.round(Math.sqrt(Number(values.rooms ?? 36)))
// Lengths are in millimetres.
const [BAY, RISE, SLAB, THICK] = [4500, 3200, 250, 200]
const SPAN = BAY * SIDE

const lines = []
const list = (items) => `(${items.join(',')})`
const real = (number) => (Number.isInteger(+number.toFixed(6)) ? `${+number.toFixed(6)}.` : `${+number.toFixed(6)}`)
const add = (type, ...attributes) => `#${lines.push(`#${lines.length + 1}=IFC${type}${list(attributes)};`)}`
const point = (...xyz) => add('CARTESIANPOINT', list(xyz.map(real)))
const direction = (...xyz) => add('DIRECTION', list(xyz.map(real)))
const range = (count) => Array.from({ length: count }, (_, i) => i)
const guid = () => `'${(lines.length * 7919).toString(36).padStart(22, '0')}'`

const maker = add('ORGANIZATION', '$', "'Lintel'", '$,$,$')
const user = add('PERSONANDORGANIZATION', add('PERSON', '$', "'Generator'", '$,$,$,$,$,$'), maker, '$')
const history = add(
  'OWNERHISTORY',
  user,
  add('APPLICATION', maker, "'1'", "'Generator'", "'G'"),
  '$,.NOCHANGE.,$,$,$,0',
)
const rooted = (type, name, ...rest) => add(type, guid(), history, name ? `'${name}'` : '$', '$', ...rest)
const UP = direction(0, 0, 1)
const axes = (at, x = [1, 0, 0], z) => add('AXIS2PLACEMENT3D', point(...at), z ? direction(...z) : UP, direction(...x))
const ORIGIN = axes([0, 0, 0])
const context = add('GEOMETRICREPRESENTATIONCONTEXT', '$', "'Model'", 3, '1.E-5', ORIGIN, '$')
const place = (within, ...rest) => add('LOCALPLACEMENT', within, axes(...rest))
const shape = (name, type, items) => add('SHAPEREPRESENTATION', context, `'${name}'`, `'${type}'`, list(items))
const shaped = (...shapes) => add('PRODUCTDEFINITIONSHAPE', '$,$', list(shapes))
const centred = (x, y) => add('AXIS2PLACEMENT2D', point(x, y), '$')
const extrude = (profile, depth, at = ORIGIN) => add('EXTRUDEDAREASOLID', profile, at, UP, real(depth))
const oblong = (x, y, width, depth) =>
  add('RECTANGLEPROFILEDEF', '.AREA.,$', centred(x + width / 2, y + depth / 2), real(width), real(depth))

const styles = Object.entries({ oak: [0.7, 0.55, 0.35, 0], steel: [0.5, 0.5, 0.55, 0], glass: [0.6, 0.8, 0.9, 0.7] })
const STYLES = Object.fromEntries(
  styles.map(([name, [r, g, b, clear]]) => {
    const colour = add('COLOURRGB', '$', ...[r, g, b].map(real))
    const rendering = add('SURFACESTYLERENDERING', colour, real(clear), '$,$,$,$,$,$,.NOTDEFINED.')
    return [
      name,
      add('PRESENTATIONSTYLEASSIGNMENT', list([add('SURFACESTYLE', `'${name}'`, '.BOTH.', list([rendering]))])),
    ]
  }),
)

/** Writes a B-rep through rings of points, each counter-clockwise as seen from the next. */
function loft(rings, style) {
  const points = rings.map((ring) => ring.map((xyz) => point(...xyz)))
  const face = (corners) => add('FACE', list([add('FACEOUTERBOUND', add('POLYLOOP', list(corners)), '.T.')]))
  const sides = points.slice(1).flatMap((top, i) =>
    top.map((_, k) => {
      const next = (k + 1) % top.length
      return face([points[i][k], points[i][next], top[next], top[k]])
    }),
  )
  const brep = add(
    'FACETEDBREP',
    add('CLOSEDSHELL', list([face(points[0].toReversed()), ...sides, face(points.at(-1))])),
  )
  add('STYLEDITEM', brep, list([STYLES[style]]), '$')
  return brep
}
const box = ([x, y, z], [w, d, h], style) =>
  loft(
    [z, z + h].map((at) => [
      [x, y, at],
      [x + w, y, at],
      [x + w, y + d, at],
      [x, y + d, at],
    ]),
    style,
  )
const turned = ([x, y, z], profile, style) =>
  loft(
    profile.map(([radius, at]) =>
      range(16).map((k) => [
        x + radius * Math.cos((k * Math.PI) / 8),
        y + radius * Math.sin((k * Math.PI) / 8),
        z + at,
      ]),
    ),
    style,
  )
const frame = (w, h) => [
  box([0, -40, 0], [60, 80, h], 'oak'),
  box([w - 60, -40, 0], [60, 80, h], 'oak'),
  box([60, -40, h - 60], [w - 120, 80, 60], 'oak'),
]
const mapOf = (items) => add('REPRESENTATIONMAP', ORIGIN, shape('Body', 'Brep', items))
const legs = (w, d, h) =>
  [
    [0, 0],
    [w, 0],
    [0, d],
    [w, d],
  ].map(([x, y]) =>
    turned(
      [x, y, 0],
      [
        [12, 0],
        [22, h / 2],
        [18, h],
      ],
      'steel',
    ),
  )
const MAPS = {
  DOOR: mapOf([
    ...frame(900, 2100),
    box([60, -20, 0], [780, 40, 2040], 'oak'),
    turned(
      [780, 45, 1000],
      [
        [10, 0],
        [25, 30],
        [10, 60],
      ],
      'steel',
    ),
  ]),
  WINDOW: mapOf([
    ...frame(1200, 1400),
    box([60, -40, 0], [1080, 80, 60], 'oak'),
    box([60, -8, 60], [1080, 16, 1280], 'glass'),
  ]),
  desk: mapOf([...legs(1400, 700, 700), box([-50, -50, 700], [1500, 800, 30], 'oak')]),
  chair: mapOf([
    ...legs(380, 380, 430),
    box([-20, -20, 430], [420, 420, 30], 'oak'),
    box([-20, -20, 460], [420, 30, 400], 'oak'),
  ]),
}
const UNMOVED = add('CARTESIANTRANSFORMATIONOPERATOR3D', '$,$', point(0, 0, 0), '1.,$')
const mapped = (name) => shaped(shape('Body', 'MappedRepresentation', [add('MAPPEDITEM', MAPS[name], UNMOVED)]))

const layers = Object.entries({ Plaster: 15, Block: 170, Render: 15 }).map(([name, thickness]) =>
  add('MATERIALLAYER', add('MATERIAL', `'${name}'`), real(thickness), '$'),
)
const USAGE = add(
  'MATERIALLAYERSETUSAGE',
  add('MATERIALLAYERSET', list(layers), "'Wall'"),
  '.AXIS2.,.POSITIVE.',
  real(-THICK / 2),
)

/** Writes an element with its properties, and lists it in its storey. */
function element(storey, type, placement, representation, ...own) {
  const made = rooted(type, type.toLowerCase(), '$', placement, representation, "'1'", ...own)
  for (const set of ['Identity', 'Dimensions', 'Phasing', 'Constraints', 'Other']) {
    const value = (k) => (k % 2 ? `IFCLABEL('${set} ${lines.length}')` : `IFCLENGTHMEASURE(${real(lines.length / 7)})`)
    const properties = range(5).map((k) => add('PROPERTYSINGLEVALUE', `'${set} value ${k}'`, '$', value(k), '$'))
    rooted('RELDEFINESBYPROPERTIES', '', list([made]), rooted('PROPERTYSET', set, list(properties)))
  }
  storey.elements.push(made)
  return made
}

function addFilling(storey, wall, placement, type, [x, sill, width, height]) {
  const at = place(placement, [x, 0, sill])
  const hole = shaped(shape('Body', 'SweptSolid', [extrude(oblong(0, -THICK, width, 2 * THICK), height)]))
  const opening = rooted('OPENINGELEMENT', 'opening', '$', at, hole, '$')
  rooted('RELVOIDSELEMENT', '', wall, opening)
  rooted(
    'RELFILLSELEMENT',
    '',
    opening,
    element(storey, type, place(at, [0, 0, 0]), mapped(type), real(height), real(width)),
  )
}

/** The walls along X run through, and those along Y stop at their faces. */
function addWall(storey, [x, y], alongX, length, isOutside) {
  const placement = place(storey.placement, [x, y, 0], alongX ? [1, 0, 0] : [0, 1, 0])
  let body = extrude(oblong(0, -THICK / 2, length, THICK), storey.isTop ? 2 * RISE : RISE - SLAB)
  if (storey.isTop) {
    const plane = add(
      'PLANE',
      axes([0, 0, RISE + y / 20], alongX ? [1, 0, 0] : [0, 1, 0], alongX ? [0, -1, 20] : [-1, 0, 20]),
    )
    body = add('BOOLEANCLIPPINGRESULT', '.DIFFERENCE.', body, add('HALFSPACESOLID', plane, '.F.'))
  }
  const axis = shape('Axis', 'Curve2D', [add('POLYLINE', list([point(0, 0), point(length, 0)]))])
  const wall = element(
    storey,
    'WALLSTANDARDCASE',
    placement,
    shaped(axis, shape('Body', storey.isTop ? 'Clipping' : 'SweptSolid', [body])),
  )
  rooted('RELASSOCIATESMATERIAL', '', list([wall]), USAGE)
  for (const bay of range(Math.round(length / BAY))) {
    if (isOutside)
      for (const at of [600, 2500]) addFilling(storey, wall, placement, 'WINDOW', [bay * BAY + at, 900, 1200, 1400])
    else if (alongX) addFilling(storey, wall, placement, 'DOOR', [bay * BAY + 700, 0, 900, 2100])
  }
}

function addRoom(storey, x, y) {
  const at = (dx, dy, z = 0, ...rest) => place(storey.placement, [x + dx, y + dy, z], ...rest)
  const swept = (solid) => shaped(shape('Body', 'SweptSolid', [solid]))
  const volume = swept(extrude(oblong(THICK / 2, THICK / 2, BAY - THICK, BAY - THICK), RISE - SLAB))
  storey.spaces.push(
    rooted('SPACE', storey.spaces.length + 1, '$', at(0, 0), volume, "'Office'", '.ELEMENT.,.INTERNAL.,$'),
  )
  element(storey, 'FURNISHINGELEMENT', at(2200, 2600), mapped('desk'))
  element(storey, 'FURNISHINGELEMENT', at(2700, 1900), mapped('chair'))
  const steel = add('ISHAPEPROFILEDEF', '.AREA.,$', centred(0, 0), '100.,200.,5.6,8.5,12.')
  element(
    storey,
    'BEAM',
    at(THICK / 2, BAY / 2, RISE - SLAB - 100, [0, 1, 0], [1, 0, 0]),
    swept(extrude(steel, BAY - THICK)),
  )
  element(
    storey,
    'COLUMN',
    at(600, BAY / 2),
    swept(extrude(add('CIRCLEPROFILEDEF', '.AREA.,$', centred(0, 0), '150.'), RISE - SLAB - 200)),
  )
}

function addFloor(storey) {
  const at = () => place(storey.placement, [0, 0, 0])
  const under = axes([0, 0, -SLAB])
  const slab = extrude(oblong(-THICK / 2, -THICK / 2, SPAN + THICK, SPAN + THICK), SLAB, under)
  const floor = element(storey, 'SLAB', at(), shaped(shape('Body', 'SweptSolid', [slab])), '.FLOOR.')
  const well = shaped(shape('Body', 'SweptSolid', [extrude(oblong(300, 3400, 4000, 900), SLAB, under)]))
  rooted('RELVOIDSELEMENT', '', floor, rooted('OPENINGELEMENT', 'well', '$', at(), well, '$'))
  const steps = range(16).map((i) => box([300 + 250 * i, 3400, 200 * i + 160], [250, 900, 40], 'oak'))
  element(storey, 'STAIR', at(), shaped(shape('Body', 'Brep', steps)), '.STRAIGHT_RUN_STAIR.')
  const posts = range(32).map((i) =>
    turned(
      [300 + 125 * i, 3380, 100 * i],
      [
        [10, 0],
        [18, 300],
        [10, 600],
        [12, 1000],
      ],
      'steel',
    ),
  )
  element(storey, 'RAILING', at(), shaped(shape('Body', 'Brep', posts)), '.BALUSTRADE.')
}

function addStorey(within, number) {
  const storey = {
    placement: place(within, [0, 0, number * RISE]),
    isTop: number === STOREYS - 1,
    elements: [],
    spaces: [],
  }
  for (const i of range(SIDE + 1)) {
    const isOutside = i === 0 || i === SIDE
    addWall(storey, [-THICK / 2, i * BAY], true, SPAN + THICK, isOutside)
    for (const k of range(SIDE)) {
      addWall(storey, [i * BAY, k * BAY + THICK / 2], false, BAY - THICK, isOutside)
      if (i < SIDE) addRoom(storey, i * BAY, k * BAY)
    }
  }
  addFloor(storey)
  const made = rooted('BUILDINGSTOREY', `Storey ${number}`, '$', storey.placement, '$,$,.ELEMENT.', real(number * RISE))
  rooted('RELAGGREGATES', '', made, list(storey.spaces))
  rooted('RELCONTAINEDINSPATIALSTRUCTURE', '', list(storey.elements), made)
  return made
}

const units = [add('SIUNIT', '*,.LENGTHUNIT.,.MILLI.,.METRE.'), add('SIUNIT', '*,.PLANEANGLEUNIT.,$,.RADIAN.')]
const project = rooted('PROJECT', 'Offices', '$,$,$', list([context]), add('UNITASSIGNMENT', list(units)))
const ground = add('LOCALPLACEMENT', '$', ORIGIN)
const building = rooted('BUILDING', 'Block', '$', ground, '$,$,.ELEMENT.,$,$,$')
rooted('RELAGGREGATES', '', project, list([building]))
rooted('RELAGGREGATES', '', building, list(range(STOREYS).map((number) => addStorey(ground, number))))
console.log(`ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('ViewDefinition [CoordinationView]'),'2;1');
FILE_NAME('','1970-01-01T00:00:00',(''),(''),'','','');
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
${lines.join('\n')}
ENDSEC;
END-ISO-10303-21;`)
