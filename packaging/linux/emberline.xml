<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-emberline-scene">
    <comment>Emberline scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="emberline"/>
    <glob pattern="*.ember.json" weight="60"/>
  </mime-type>
</mime-info>
