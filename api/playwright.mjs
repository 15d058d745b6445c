// Prints what the Playwright client in a folder offers, a line for each thing that a program can rely on.
import {createRequire} from 'node:module';
import {resolve} from 'node:path';

const folder = resolve(process.argv[2]);
const ts = createRequire(`${folder}/`)('typescript');
const entry = `${folder}/src/index.ts`;
const {options} = ts.getParsedCommandLineOfConfigFile(`${folder}/tsconfig.json`, {}, ts.sys);
const program = ts.createProgram([entry], options);
const checker = program.getTypeChecker();

const isOurs = (node) => resolve(node.getSourceFile().fileName).startsWith(resolve(folder, 'src'));
const isHidden = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private || ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal');
const isOffered = (symbol) => !symbol.name.startsWith('_') && symbol.declarations?.some((node) => isOurs(node) && !isHidden(node));

/** Prints each type that a value may have, and the members of one that has no name. */
function printType(path, type) {
  for (const part of type.isUnion() ? type.types : [type]) {
    const isNameless = part.isIntersection() || part.symbol?.flags & ts.SymbolFlags.TypeLiteral;
    if (isNameless) printMembers(path, part);
    else console.log(`${path}: ${checker.typeToString(part)}`);
  }
}

function printSignature(path, signature) {
  const parameters = signature.parameters.filter((parameter) => !checker.isOptionalParameter(parameter.valueDeclaration));
  console.log(`${path} requires ${parameters.length}`);
  signature.parameters.forEach((parameter, i) => printType(`${path}(${i})`, checker.getNonNullableType(checker.getTypeOfSymbol(parameter))));
}

function printMembers(path, type) {
  for (const member of type.getProperties().filter(isOffered)) {
    const own = checker.getTypeOfSymbol(member);
    const [signature] = own.getCallSignatures();
    if (!signature) {
      printType(`${path}.${member.name}`, own);
      continue;
    }
    printSignature(`${path}.${member.name}`, signature);
    if (member.flags & ts.SymbolFlags.Method && type.isClass()) printType(`${path}.${member.name}()`, signature.getReturnType());
  }
}

for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
  const {name} = exported;
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  console.log(name);
  if (symbol.flags & ts.SymbolFlags.Variable) {
    // The fixtures of test and the matchers of expect are the arguments of their types.
    const type = checker.getTypeOfSymbol(symbol);
    for (const argument of type.aliasTypeArguments ?? type.typeArguments ?? []) printMembers(name, argument);
    continue;
  }
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (type.isUnion()) printType(name, type);
  else printMembers(name, type);
  if (type.isClass() && !exported.declarations.some(ts.isTypeOnlyImportOrExportDeclaration)) {
    printSignature(`new ${name}`, checker.getTypeOfSymbol(symbol).getConstructSignatures()[0]);
  }
}
