; An installer for dist\colloc, with a Start menu entry and the .colloc file type. Compile it with Inno Setup:
;   iscc /DVersion=0.1.0 packaging\bundle\windows.iss

[Setup]
AppName=Colloc
AppVersion={#Version}
DefaultDirName={autopf}\Colloc
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ChangesAssociations=yes
ArchitecturesInstallIn64BitMode=x64compatible
OutputDir=..\..\dist
OutputBaseFilename=colloc-setup

[Files]
Source: "..\..\dist\colloc\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Colloc"; Filename: "{app}\colloc-window.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.colloc"; ValueType: string; ValueData: "Colloc.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Colloc.Project"; ValueType: string; ValueData: "Colloc project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Colloc.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\colloc-window.exe,0"
Root: HKA; Subkey: "Software\Classes\Colloc.Project\shell\open\command"; ValueType: string; ValueData: """{app}\colloc-window.exe"" ""%1"""
