// usage: node seed_models.mjs FOLDER. Gives the fuzzer a model of each kind to start from.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FILES } from '../cli/models.mjs'

for (const [path, content] of Object.entries(FILES)) {
  if (path.endsWith('.glb')) writeFileSync(join(process.argv[2], path.replaceAll('/', '-')), content)
}
