<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="snugsheet">
  <schema id="io.github.snugsheet.Snugsheet" path="/io/github/snugsheet/Snugsheet/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-projects" type="as">
      <default>[]</default>
      <summary>Recent projects, the newest first</summary>
    </key>
    <key name="canvas-background" type="s">
      <choices>
        <choice value="checker"/>
        <choice value="black"/>
        <choice value="white"/>
      </choices>
      <default>'checker'</default>
      <summary>What shows behind the sprites</summary>
    </key>
    <key name="show-outlines" type="b">
      <default>true</default>
      <summary>Whether each sprite is outlined</summary>
    </key>
  </schema>
</schemalist>
