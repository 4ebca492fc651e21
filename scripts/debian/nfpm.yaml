# The Debian package. scripts/release runs nfpm on this, in a folder that it has filled.
name: notify
arch: ${ARCH}
version: ${VERSION}
version_schema: none
maintainer: ${MAINTAINER}
section: web
priority: optional
description: |-
  tells e-shop owners what happens in their shop
  Notify verifies e-shops' webhooks, keeps them in an append-only log,
  and posts messages about them to chat, email or HTTP.
depends: [ca-certificates]
deb:
  predepends: [passwd]
umask: 0o022

contents:
  - {src: notify, dst: /usr/bin/notify, file_info: {mode: 0o755}}
  - {src: debian/notify.service, dst: /usr/lib/systemd/system/notify.service, file_info: {mode: 0o644}}
  - {src: debian/notify.env, dst: /etc/notify.env, type: config, file_info: {mode: 0o640, group: notify}}
  - {src: THIRD_PARTY_NOTICES.txt, dst: /usr/share/doc/notify/copyright}
  - {src: "*.md", dst: /usr/share/doc/notify/}
  - {src: docs, dst: /usr/share/doc/notify/docs, type: tree}
  - {src: deploy, dst: /usr/share/doc/notify/deploy, type: tree}
  - {src: examples, dst: /usr/share/doc/notify/examples, type: tree}

scripts:
  preinstall: debian/preinst
  postinstall: debian/postinst
  preremove: debian/prerm
  postremove: debian/postrm
