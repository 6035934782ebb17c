<?xml version="1.0" encoding="utf-8"?>
<!-- What the two built-in styles share. A work's link is added by the theme. -->
<style xmlns="http://purl.org/net/xbiblio/csl" version="1.0" class="in-text" default-locale="en-US" and="text" delimiter-precedes-last="never" demote-non-dropping-particle="never">
  <locale>
    <terms>
      <term name="and">and</term>
      <term name="et-al">et al.</term>
      <term name="no date">n.d.</term>
      <term name="page-range-delimiter">–</term>
    </terms>
  </locale>
  <macro name="title">
    <text variable="title" font-style="italic"/>
  </macro>
  <macro name="people">
    <names variable="author">
      <name/>
      <substitute><names variable="editor"/><text macro="title"/></substitute>
    </names>
  </macro>
  <macro name="surnames">
    <names variable="author">
      <name form="short" et-al-min="3" et-al-use-first="1"/>
      <substitute><names variable="editor"/><text variable="title"/></substitute>
    </names>
  </macro>
  <macro name="year">
    <choose>
      <if variable="issued">
        <date variable="issued"><date-part name="year"/></date>
        <text variable="year-suffix"/>
      </if>
      <else>
        <text term="no date"/>
        <text variable="year-suffix" prefix="-"/>
      </else>
    </choose>
  </macro>
  <macro name="volume">
    <choose>
      <if variable="volume">
        <text variable="volume"/>
        <text variable="issue" prefix="(" suffix=")"/>
      </if>
      <else-if variable="issue"><text variable="issue"/></else-if>
      <else><text variable="number"/></else>
    </choose>
  </macro>
  <macro name="place">
    <group delimiter=", ">
      <choose>
        <if type="article-journal" match="none"><text variable="container-title"/></if>
      </choose>
      <names variable="editor" prefix="edited by "><name/></names>
      <group delimiter=" ">
        <choose>
          <if type="article-journal"><text variable="container-title"/></if>
          <else><text variable="collection-title"/></else>
        </choose>
        <text macro="volume"/>
      </group>
      <choose>
        <if is-numeric="edition"><text variable="edition" prefix="edition "/></if>
        <else><text variable="edition"/></else>
      </choose>
      <text variable="page"/>
      <text variable="publisher"/>
    </group>
  </macro>
  <macro name="entry">
    <group delimiter=". " suffix=".">
      <group delimiter=" ">
        <text macro="people"/>
        <text macro="year" prefix="(" suffix=")"/>
      </group>
      <text macro="title"/>
      <text macro="place"/>
      <text variable="note"/>
    </group>
  </macro>
  <!-- layouts -->
</style>
