<doxygenlayout version="1.0">
  <navindex><tab type="mainpage" visible="yes" title=""/></navindex>
  <class>
    <memberdecl>
      <publictypes/><publicmethods/><publicattributes/><friends/><related/><membergroups/>
    </memberdecl>
    <detaileddescription/>
    <memberdef><typedefs/><enums/><functions/><related/><variables/></memberdef>
  </class>
  <namespace>
    <memberdecl><nestednamespaces/><classes/><concepts/><typedefs/><enums/><functions/></memberdecl>
    <memberdef><typedefs/><enums/><functions/></memberdef>
  </namespace>
  <concept><detaileddescription/></concept>
  <file>
    <memberdecl><classes/><namespaces/><concepts/><typedefs/><enums/><functions/></memberdecl>
    <memberdef><typedefs/><enums/><functions/></memberdef>
  </file>
  <group>
    <memberdecl><functions/></memberdecl>
    <detaileddescription/>
    <memberdef><functions/></memberdef>
  </group>
</doxygenlayout>
