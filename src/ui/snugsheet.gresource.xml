<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/snugsheet/Snugsheet">
    <file>style.css</file>
    <file>window/shortcuts.ui</file>
    <file>window/welcome.ui</file>
    <file>window/window.ui</file>
    <file alias="icons/scalable/actions/snug-area-symbolic.svg">icons/snug-area-symbolic.svg</file>
    <file alias="icons/scalable/actions/snug-atlas-symbolic.svg">icons/snug-atlas-symbolic.svg</file>
    <file alias="icons/scalable/actions/snug-split-symbolic.svg">icons/snug-split-symbolic.svg</file>
    <file alias="icons/scalable/actions/snug-background-symbolic.svg">icons/snug-background-symbolic.svg</file>
    <file alias="icons/scalable/actions/snug-fit-symbolic.svg">icons/snug-fit-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.snugsheet.Snugsheet.svg">icons/hicolor/scalable/apps/io.github.snugsheet.Snugsheet.svg</file>
  </gresource>
</gresources>
