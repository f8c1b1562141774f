<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="modules" visible="yes" title="Topics" intro=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="namespacelist" visible="yes" title="Scopes" intro=""/>
    <tab type="classlist" visible="yes" title="Types" intro=""/>
    <tab type="filelist" visible="yes" title="Headers" intro=""/>
  </navindex>
</doxygenlayout>
