import type { Signal } from '@preact/signals'
import type { VNode } from 'preact'
import { Units } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { Button } from '../page/controls.js'
import { pickFile, type Source, sendFile } from './opening.js'

interface Props {
  model: Model
  source: Signal<Source>
}

const CHOICES = {
  inches: Units.INCHES,
  feet: Units.FEET,
  millimetres: Units.MILLIMETRES,
  centimetres: Units.CENTIMETRES,
}

/** Makes the session match its file as read in other units. A page that does not have the file asks for it. */
async function reread({ model, source }: Props, units: Units): Promise<void> {
  const file = source.value.file ?? (await pickFile())
  const isSafe = source.value.file && model.mirror.revision === 0n
  if (!file || !(isSafe || confirm(`Replace this scene, and any edits to it, with ${file.name}?`))) return
  await sendFile(file, (bytes, options) =>
    model.history.replaceScene(async () => {
      const { result, warnings } = await model.session.sync(bytes, { ...options, units })
      source.value = { file, warnings }
      return result.case === 'revision' ? result.value : 0n
    }),
  )
  model.toFit.value = 'all'
}

/** The offer that goes with a warning that a plan is not in metres. */
export function Rereading(props: Props): VNode {
  return (
    <div class="row rereading">
      Read the file again in
      {Object.entries(CHOICES).map(([name, units]) => (
        <Button once key={name} action={() => reread(props, units)}>
          {name}
        </Button>
      ))}
    </div>
  )
}
