name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # the bundle runs wherever glibc is at least as new as here
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - name: Install the libraries that Qt needs
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends xvfb xauth xdotool libgl1 libegl1 libglib2.0-0 \
            libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 fonts-noto-cjk \
            libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,shape0,xkb1}
      - run: python -m installer linux
      - name: Test the portable archive
        run: |
          tar --extract --file dist/*.tar.xz --directory "$RUNNER_TEMP"
          xvfb-run -a python -m installer.smoke "$RUNNER_TEMP/pcadesk/pcadesk" --keep smoke/archive
      - name: Test the package
        run: |
          apt-get install -y -qq ./dist/*.deb
          xvfb-run -a python -m installer.smoke pcadesk --keep smoke/package
      - uses: actions/upload-artifact@v5
        with: { name: installer-linux, path: dist/*, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: smoke-linux, path: smoke }

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: astral-sh/setup-uv@v7
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - name: Install NSIS
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: python -m installer windows
      - name: Install
        run: exit (Start-Process (Get-Item dist\*.exe) /S -Wait -PassThru).ExitCode
      - name: Test the command that is now on the user's PATH
        run: |
          $env:Path += ";" + [Environment]::GetEnvironmentVariable("Path", "User")
          python -m installer.smoke pcadesk --keep smoke
      - name: Uninstall
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\pcadesk"
          Start-Sleep 10 # the window's process outlasts the window for a moment
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder" }
      - uses: actions/upload-artifact@v5
        with: { name: installer-windows, path: dist/*, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: smoke-windows, path: smoke }

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: astral-sh/setup-uv@v7
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - run: python -m installer macos
      - name: Install from the disk image
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/volume"
          ditto "$RUNNER_TEMP/volume/pcadesk.app" /Applications/pcadesk.app
          hdiutil detach "$RUNNER_TEMP/volume"
          rm -rf build # so that the Finder knows only the installed copy
          /System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework/Support/lsregister \
            -f /Applications/pcadesk.app
      - run: python -m installer.smoke /Applications/pcadesk.app/Contents/MacOS/pcadesk --keep smoke
      - uses: actions/upload-artifact@v5
        with: { name: installer-macos, path: dist/*, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: smoke-macos, path: smoke }

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with: { pattern: installer-*, merge-multiple: true, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
