// usage: bundle.mjs FOLDER
//
// Writes to FOLDER the viewer's script, and the KTX2 worker and transcoder that it fetches when it needs them.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'

const [folder] = process.argv.slice(2)

// KTX2Loader imports 80 kB of Zstandard for files that are not Basis Universal, which it is never given.
const withoutZstd = {
  name: 'without-zstd',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\/zstddec\.module\.js$/ }, () => ({ contents: 'export class ZSTDDecoder {}' })),
}
await build({
  entryPoints: ['viewer/main.tsx'],
  outfile: join(folder, 'viewer.js'),
  bundle: true,
  minify: true,
  format: 'esm',
  logLevel: 'warning',
  plugins: [withoutZstd],
})

// This is the script that KTX2Loader.init would put together in the browser.
const readBasis = (name) => readFileSync(new URL(import.meta.resolve(`three/addons/libs/basis/${name}`)))
const constants = ['EngineFormat', 'EngineType', 'TranscoderFormat', 'BasisFormat'].map(
  (name) => `const _${name} = ${JSON.stringify(KTX2Loader[name])}`,
)
const worker = [...constants, readBasis('basis_transcoder.js'), `(${KTX2Loader.BasisWorker})()`]
writeFileSync(join(folder, 'ktx2_worker.js'), worker.join(';\n'))
writeFileSync(join(folder, 'ktx2_transcoder.wasm'), readBasis('basis_transcoder.wasm'))
