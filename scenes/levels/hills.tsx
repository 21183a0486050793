<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hills" tilewidth="32" tileheight="32" tilecount="5" columns="5">
 <image source="hills.png" width="160" height="32"/>
 <tile id="0">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="32">
    <polygon points="0,0 32,-32 32,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="ice">
  <properties>
   <property name="collides" type="bool" value="true"/>
   <property name="friction" type="float" value="0"/>
  </properties>
 </tile>
 <tile id="3" type="ledge">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="8"/>
  </objectgroup>
 </tile>
 <tile id="4" type="crate"/>
</tileset>
