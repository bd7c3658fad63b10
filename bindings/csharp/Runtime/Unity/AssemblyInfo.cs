using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Surefoot.Unity.Editor")]
[assembly: InternalsVisibleTo("Surefoot.Tests")]
