<doxygenlayout version="1.0">
  <file>
    <detaileddescription title=""/>
    <memberdef><defines title=""/><functions title=""/><variables title=""/></memberdef>
  </file>
</doxygenlayout>
