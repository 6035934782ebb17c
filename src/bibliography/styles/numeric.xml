<info><title>Numbers, in the order of citing</title><id>walecki-numeric</id><category citation-format="numeric"/></info>
<citation collapse="citation-number">
  <sort><key variable="citation-number"/></sort>
  <layout prefix="[" suffix="]" delimiter=", ">
    <group delimiter=", "><text variable="citation-number"/><text variable="locator"/></group>
  </layout>
</citation>
<bibliography>
  <layout><text variable="citation-number" prefix="[" suffix="] "/><text macro="entry"/></layout>
</bibliography>
