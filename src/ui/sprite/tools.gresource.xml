<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/snugsheet/Snugsheet/sprite">
    <file>tools.css</file>
  </gresource>
</gresources>
