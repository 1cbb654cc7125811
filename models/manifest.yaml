# What `voice-game models download` can fetch. Sources are tried in order, and a file is kept
# only if it has this size and hash. The first model of each kind is the default.

- name: vosk-model-small-en-us-0.15
  kind: vosk
  purpose: hears the players
  licence: Apache-2.0
  fingerprint: 46c4960137ed4c0f0631020cf51d0e62  # an unzipped copy that matches needs no trial load
  files:
    - name: vosk-model-small-en-us-0.15.zip
      size: 41205931
      sha256: 30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498
  sources:
    - https://alphacephei.com/vosk/models
    - https://huggingface.co/rhasspy/vosk-models/resolve/main/en

- name: en_US-ljspeech-medium
  kind: piper
  purpose: a natural voice, optional
  licence: MIT, trained on public-domain recordings
  files:
    - name: en_US-ljspeech-medium.onnx
      size: 63531379
      sha256: 6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22
    - name: en_US-ljspeech-medium.onnx.json
      size: 4972
      sha256: 141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860
  sources:
    - https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium
