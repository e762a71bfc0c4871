name: App

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: Lint and tests
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The oldest that Crapette allows.
          python-version: "3.11"
      - run: .ci/run

  build:
    name: ${{ matrix.app }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { app: linux-x86_64, runner: ubuntu-24.04 }
          - { app: windows-x86_64, runner: windows-2025 }
          - { app: macos-arm64, runner: macos-15 }
          - { app: macos-x86_64, runner: macos-15-intel }
    defaults:
      run:
        # A login shell has the Python of build/environment.yml.
        shell: bash -leo pipefail {0}
    env:
      SIGN_WINDOWS: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ github.ref_type == 'tag' && secrets.MACOS_CERTIFICATE != '' }}
      CRAPETTE_HOST: 127.0.0.1
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: build/environment.yml
          init-shell: bash

      - name: Install the tools for Linux
        if: runner.os == 'Linux'
        run: .ci/install-tools
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Take up the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $ours = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password | Where-Object HasPrivateKey
          Remove-Item $file
          $signtool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\10.*\x64\signtool.exe" | Select-Object -Last 1
          $signtool.DirectoryName >> $env:GITHUB_PATH
          $options = "/sha1 $($ours.Thumbprint) /fd sha256 /tr http://timestamp.digicert.com /td sha256"
          "CRAPETTE_WINDOWS_SIGN=signtool sign $options" >> $env:GITHUB_ENV
      - name: Take up the Apple certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db key=$(uuidgen) file=$RUNNER_TEMP/certificate.p12
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security list-keychains -d user -s "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$file"
          security import "$file" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          rm "$file"
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" >/dev/null
          xcrun notarytool store-credentials crapette --keychain "$keychain" \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
          {
            echo "CRAPETTE_MACOS_IDENTITY=Developer ID Application"
            echo "CRAPETTE_MACOS_NOTARY=$keychain"
          } >>"$GITHUB_ENV"

      - name: Build
        run: python build/start.py app
      - name: Install each download, and play it
        run: |
          for download in dist/Crapette-*; do
            CRAPETTE_APP=$download python build/start.py test -n 0 tests/app/test_smoke.py
          done
      - name: Play with the mouse, and check the Debian package
        if: runner.os == 'Linux'
        run: |
          CRAPETTE_APP=$(echo dist/Crapette-*.tar.gz) python build/start.py test tests/app
          sudo apt-get install -y -qq --no-install-recommends lintian
          lintian --fail-on error dist/Crapette-*.deb
          # The runner's glibc is newer than the 2.34 that the manual promises.
          glibc=$(dpkg-deb --field dist/Crapette-*.deb Depends | grep -oP 'libc6 \(>= \K[0-9.]+')
          dpkg --compare-versions "$glibc" le 2.34
      - uses: actions/upload-artifact@v7
        with:
          name: Crapette-${{ matrix.app }}
          path: dist/Crapette-*
          if-no-files-found: error
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish the downloads, their checksums and the changelog's entry
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          python3 build/release.py "$GITHUB_REF_NAME" dist >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag \
            --title "Crapette ${GITHUB_REF_NAME#v}" --notes-file notes.md
