import { type Exported, type ExportOptions, Format, type Session } from '../src/index.js'
import { button, h, hideProgress, notify, showProgress } from './dom.js'

interface Output {
  suffix: string
  format: Format
  options?: ExportOptions
}

const CHOICES: Record<string, Output> = {
  'GLB model': { suffix: 'glb', format: Format.GLB },
  'IFC model': { suffix: 'ifc', format: Format.IFC },
  'SVG floor plans': { suffix: 'svg', format: Format.SVG },
  'OBJ with its MTL': { suffix: 'obj', format: Format.OBJ },
  'STL at 1:100': { suffix: 'stl', format: Format.STL, options: { scale: 100 } },
  'CSV quantities': { suffix: 'csv', format: Format.CSV },
  'Pascal scene': { suffix: 'pascal.json', format: Format.PASCAL_JSON },
  'Lintel scene': { suffix: 'lintel.json', format: Format.LINTEL_JSON },
}

function save(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: 'application/octet-stream' }))
  h('a', { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

async function download(session: Session, stem: string, { suffix, format, options }: Output): Promise<void> {
  showProgress('Exporting')
  const exporting: Promise<Exported & { materials?: BlobPart }> =
    format === Format.OBJ ? session.exportObj({ materialFile: `${stem}.mtl` }) : session.export(format, options)
  const { data, materials, warnings } = await exporting.finally(hideProgress)
  save(`${stem}.${suffix}`, data)
  if (materials) save(`${stem}.mtl`, materials)
  const [first, ...others] = warnings
  if (first) notify(`Saved, but ${first.message}${others.length > 0 ? ` (and ${others.length} more)` : ''}`)
}

/** A button, and the menu that it opens. */
export function downloadMenuFor(session: Session): HTMLElement {
  // A browser would drop dots at the ends of a name, and the OBJ would then not find its MTL.
  const stem = session.id.replace(/^\.|\.$/g, '_')
  const items = Object.entries(CHOICES).map(([label, output]) => button(label, () => download(session, stem, output)))
  const menu = h('div', { className: 'menu', popover: 'auto', onclick: () => menu.hidePopover() }, ...items)
  return h('div', {}, h('button', { popoverTargetElement: menu }, 'Download'), menu)
}
