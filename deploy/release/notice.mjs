// One file of third-party notices.

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Writes FOLDER/FILE.txt: what the package is, and then each of `texts`. */
export function writeNotice(folder, file, { name, version, license }, texts) {
  if (texts.length === 0) {
    console.error(`error: found no licence text for ${name} ${version} (${license})`)
    process.exit(1)
  }
  mkdirSync(folder, { recursive: true })
  const parts = [`${name} ${version}\nLicence: ${license}\n`, ...new Set(texts)]
  writeFileSync(join(folder, `${file}.txt`), parts.join(`\n${'='.repeat(79)}\n\n`))
}
