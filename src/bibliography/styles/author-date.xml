<info><title>Author and year</title><id>walecki-author-date</id><category citation-format="author-date"/></info>
<citation disambiguate-add-year-suffix="true">
  <layout prefix="(" suffix=")" delimiter="; ">
    <group delimiter=", ">
      <group delimiter=" "><text macro="surnames"/><text macro="year"/></group>
      <text variable="locator"/>
    </group>
  </layout>
</citation>
<bibliography>
  <sort><key macro="surnames"/><key variable="issued"/><key variable="title"/></sort>
  <layout><text macro="entry"/></layout>
</bibliography>
