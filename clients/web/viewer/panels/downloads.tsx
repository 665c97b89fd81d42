import type { VNode } from 'preact'
import { type Exported, type ExportOptions, Format } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { Button, Menu } from '../page/controls.js'
import { showReport, withProgress } from '../page/notices.js'
import { counted } from '../page/text.js'
import { until } from '../page/waiting.js'

interface Output {
  suffix: string
  format: Format
  options?: ExportOptions
}

const CHOICES: Record<string, Output> = {
  'GLB model': { suffix: 'glb', format: Format.GLB },
  'IFC model': { suffix: 'ifc', format: Format.IFC },
  'PDF drawings': { suffix: 'pdf', format: Format.PDF },
  'DXF drawings': { suffix: 'dxf', format: Format.DXF, options: { views: ['all'] } },
  'SVG floor plans': { suffix: 'svg', format: Format.SVG },
  'PNG picture': { suffix: 'png', format: Format.PNG, options: { width: 1920 } },
  'OBJ with its MTL': { suffix: 'obj', format: Format.OBJ },
  'STL at 1:100': { suffix: 'stl', format: Format.STL, options: { scale: 100 } },
  '3MF at 1:100': { suffix: '3mf', format: Format.THREE_MF },
  'CSV quantities': { suffix: 'csv', format: Format.CSV },
  'CSV priced bill': { suffix: 'bill.csv', format: Format.BILL_CSV },
  'Pascal scene': { suffix: 'pascal.json', format: Format.PASCAL_JSON },
  'Lintel scene': { suffix: 'lintel.json', format: Format.LINTEL_JSON },
}

function save(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** The file holds every edit that the user has made, so it waits for those that are not saved yet. */
function download({ session, history }: Model, stem: string, { suffix, format, options }: Output): Promise<void> {
  return withProgress('Exporting', async (signal) => {
    await until(() => history.unsaved.value === 0, signal)
    const { data, materials, warnings }: Exported & { materials?: BlobPart } = await (format === Format.OBJ
      ? session.exportObj({ materialFile: `${stem}.mtl` }, { signal })
      : session.export(format, options, { signal }))
    save(`${stem}.${suffix}`, data)
    if (materials) save(`${stem}.mtl`, materials)
    const losses = warnings.map(({ message }) => message)
    if (losses.length > 0) showReport(`${stem}.${suffix} is saved, with ${counted(losses.length, 'warning')}`, losses)
  })
}

/** The files are called after `name`. */
export function DownloadMenu({ model, name }: { model: Model; name: string }): VNode {
  // A browser would change other characters in a file's name, and the OBJ would then not find its MTL.
  const stem = name.replace(/[^\p{L}\p{M}\p{N}-]+/gu, '_').slice(0, 60)
  return (
    <Menu label="Download">
      {Object.entries(CHOICES).map(([label, output]) => (
        <Button once key={label} action={() => download(model, stem, output)}>
          {label}
        </Button>
      ))}
    </Menu>
  )
}
