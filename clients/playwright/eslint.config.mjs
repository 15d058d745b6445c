import tseslint from 'typescript-eslint';

export default tseslint.config({ignores: ['lib', 'test-results']}, tseslint.configs.recommended);
